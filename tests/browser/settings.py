"""The site's own settings, with seeded deals and a password hash that is not slow by design."""

from portal.settings import *  # noqa: F403
from portal.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.browser.dealing.SeededDeals"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
