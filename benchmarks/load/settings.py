"""The site's settings, with the bare socket served beside the real one."""

from portal.settings import *  # noqa: F403

ASGI_APPLICATION = "benchmarks.load.asgi.application"
