"""Reads settings from environment variables, with a clear error for each invalid value."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from portal.core.postgresql import TimedConnection

MAKE_KEY = "To make one: openssl rand -hex 32"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("0", "1", "true", "false", "yes", "no"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return value in ("1", "true", "yes")


def url(name: str, *schemes: str) -> str:
    """A URL with one of these schemes, or "" if unset. Errors omit it, as it may be secret."""
    value = text(name)
    if value and _split(name, value).scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {schemes[0]}://")
    return value


def site_url() -> str:
    """The site's address without a trailing slash, or "" if unset."""
    address = url("ROSARIUM_URL", "https", "http").rstrip("/")
    parts = urlsplit(address)
    if parts.path or parts.query or parts.fragment:
        raise ImproperlyConfigured(
            "ROSARIUM_URL cannot have a path: the site needs a host name of its own, "
            "such as https://play.example.org"
        )
    return address


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(word)) for word in words(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def secret(name: str, shortest: int) -> str:
    """A secret of at least `shortest` characters, or "" if unset."""
    value = text(name)
    if value and (len(value) < shortest or len(set(value)) < 5):
        raise ImproperlyConfigured(f"{name} needs {shortest} or more random characters. {MAKE_KEY}")
    return value


def production() -> bool:
    """Whether production mode is on. If so, check that its required settings are safe."""
    if not flag("ROSARIUM_PRODUCTION"):
        return False
    if not secret("ROSARIUM_SECRET_KEY", 50):
        raise ImproperlyConfigured(f"In production, set ROSARIUM_SECRET_KEY. {MAKE_KEY}")
    if not urlsplit(url("ROSARIUM_URL", "https")).hostname:
        raise ImproperlyConfigured(
            "In production, set ROSARIUM_URL to the site's address, such as https://play.example.org"
        )
    if flag("ROSARIUM_DEBUG") or "*" in words("ROSARIUM_HOSTS"):
        raise ImproperlyConfigured(
            "In production, ROSARIUM_DEBUG must be off, and ROSARIUM_HOSTS cannot be *."
        )
    return True


def data_folder() -> Path:
    folder = Path(text("ROSARIUM_DATA") or platformdirs.user_data_dir("rosarium")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The key from the environment, or else one made on first use and kept with the data."""
    if key := text("ROSARIUM_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as temporary:
                temporary.write(secrets.token_urlsafe(50))
            # A link fails if another process got there first, where a rename would replace its key.
            with suppress(FileExistsError):
                os.link(temporary.name, path)
            Path(temporary.name).unlink()
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    """Django's settings for PostgreSQL at DATABASE_URL, or else for SQLite in the data folder."""
    if address := url("DATABASE_URL", "postgresql", "postgres"):
        config: dict[str, Any] = environ.Env.db_url_config(address)
        if not config["NAME"]:
            raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
        # The pool backs off exponentially when it reconnects. Giving up early resets the back-off.
        pool = {"min_size": 1, "max_size": 20, "timeout": 5, "reconnect_timeout": 2}
        timed = {**pool, "connection_class": TimedConnection}
        tcp_timeouts = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
        config["OPTIONS"] = {"pool": timed, **tcp_timeouts, **config.get("OPTIONS", {})}
        return {**config, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "rosarium.sqlite3",
        # Writers queue for the lock at the start of a transaction, instead of failing within it.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL;",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, or none of them when there is no mail server."""
    address = url("EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail")
    return environ.Env.email_url_config(address) if address else {}


def _split(name: str, value: str) -> SplitResult:
    try:
        parts = urlsplit(value)
        parts.port  # noqa: B018
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a valid URL: check its host and port.") from None
    return parts


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}). Set ROSARIUM_DATA to another."
    )
