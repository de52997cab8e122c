"""Django settings. All that an operator may change comes from the environment."""

import sys
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from portal import environment

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent

# The site

PRODUCTION = environment.production()
DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = environment.flag("ROSARIUM_DEBUG")
PUBLIC_URL = environment.site_url()
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"  # Where links in emails lead.
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    str(urlsplit(SITE_URL).hostname),
    *environment.words("ROSARIUM_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
ROOT_URLCONF = "portal.urls"
ASGI_APPLICATION = "portal.asgi.application"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

# Security

PROXIES = environment.networks("ROSARIUM_PROXIES") or ["127.0.0.1", "::1"]
METRICS_TOKEN = environment.secret("ROSARIUM_METRICS_TOKEN", 20)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = PRODUCTION
SECURE_HSTS_SECONDS = 365 * 86400 if PRODUCTION else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # Monitors bypass the HTTPS proxy.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000  # An import's preview has up to 1,400.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

INSTALLED_APPS = [
    "portal.core",
    "portal.hosting",
    "portal.submissions",
    "portal.accounts",
    "portal.social",
    "portal.notifications",
    "portal.clubs",
    "portal.records",
    "portal.matches",
    "portal.ratings",
    "portal.imports",
    "portal.editions",
    "portal.stats",
    "portal.solo",
    "portal.competitions",
    "portal.seeks",
    "portal.moderation",
    "portal.cardboard",
    "portal.review",
    "portal.learn",
    "portal.nights",
    "portal.houseclub",
    "portal.clubhouse",
    "portal.usersettings",
    "portal.pages",
    "portal.api",
    "portal.devtools",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "portal.core.middleware.RateLimitMiddleware",
    "portal.hosting.middleware.MonitoringMiddleware",
    "portal.submissions.middleware.IdempotentFormsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "portal.accounts.middleware.AccountMiddleware",
    "portal.core.middleware.RefusalMiddleware",
]

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [next(filter(Path.is_dir, [PACKAGE / "templates", PACKAGE.parent / "templates"]))],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.pages.context_processors.navigation",
            ],
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True  # So that an install needs no collectstatic.
WHITENOISE_MAX_AGE = 0  # File names carry no hash, so browsers must check for a newer one.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# Storage and workers

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
EMBEDDED = not REDIS_URL
BOTS_SEARCH_IN_SUBPROCESSES = True  # In a server's thread, a search would slow every move.

_memory = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 10_000},
}
_redis = {"BACKEND": "portal.core.cache.FallbackRedisCache", "LOCATION": REDIS_URL}
CACHES = {"default": _memory if EMBEDDED else _redis, "local": _memory}

CHANNEL_LAYERS: dict[str, dict[str, Any]]
if EMBEDDED:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            # By default a group loses its members after a day, even if their sockets are open.
            "CONFIG": {"capacity": 1000, "group_expiry": sys.maxsize},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
else:
    # RedisChannelLayer holds a connection per socket, and drops those that are idle.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_DEFAULT_QUEUE = "results"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_FOLDER / "beat-schedule")

# Accounts and email

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

_email = environment.email()
HAS_MAIL_SERVER = bool(_email)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
globals().update(_email)
DEFAULT_FROM_EMAIL = environment.text(
    "ROSARIUM_EMAIL_FROM", f"Rosarium <rosarium@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"
)

ACCOUNT_ADAPTER = "portal.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "change_password": "portal.accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "portal.accounts.forms.ResetPasswordForm",
}
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Rosarium] "
ACCOUNT_EMAIL_VERIFICATION = "optional" if HAS_MAIL_SERVER else "none"
ACCOUNT_CHANGE_EMAIL = True
# The adapter applies our own limits in place of these, with a 429 that says how long to wait.
ACCOUNT_RATE_LIMITS = dict.fromkeys(["login", "login_failed", "signup"])
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]

WEBHOOK_HOSTS = environment.words("ROSARIUM_WEBHOOK_HOSTS")  # Where clubs may post their news.
PUSH_HOSTS = environment.words("ROSARIUM_PUSH_HOSTS")  # Push services besides the browsers' own.

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "portal.api.authentication.BearerAuthentication",
        "portal.api.authentication.SiteAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["portal.api.authentication.AccountOrReadOnly"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "portal.api.pagination.ReadAheadPagination",
    "DEFAULT_PARSER_CLASSES": ["portal.core.request_limits.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "portal.api.schema.Schema",
    "EXCEPTION_HANDLER": "portal.api.exception_handler.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Rosarium",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ClockKindEnum": "portal.matches.time_controls.ClockKind",
        "CompetitionKindEnum": "portal.competitions.formats.kind_choices",
        "CompetitionStatusEnum": "portal.competitions.models.Competition.Status",
        "FixtureStatusEnum": "portal.competitions.models.Fixture.Status",
        "MatchStatusEnum": "portal.matches.models.Match.Status",
        "ReviewStatusEnum": "portal.review.models.Review.Status",
    },
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"()": f"portal.core.logs.{'JSON' if PRODUCTION else 'Plain'}Formatter"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "portal": {"level": "INFO" if PRODUCTION else "WARNING"},
    },
}
