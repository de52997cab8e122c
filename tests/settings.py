"""The site's settings, with a throwaway data folder and tasks that run at once."""

import atexit
import os
import shutil
import tempfile

os.environ["ROSARIUM_DATA"] = tempfile.mkdtemp(prefix="rosarium-tests-")
atexit.register(shutil.rmtree, os.environ["ROSARIUM_DATA"], ignore_errors=True)

from portal.settings import *  # noqa: E402, F403
from portal.settings import CACHES, DATA_FOLDER, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads lock it as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_rosarium_{os.getpid()}"}

CACHES["default"] = CACHES["local"]  # Clearing Redis would empty the queues of other tests.
BOTS_SEARCH_IN_SUBPROCESSES = False
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test's client would list every static file anew.
