"""Makes the fixtures of a release, which every later release must open.

python -m tests.portal.promises.make [FOLDER]

Run it once for each release, and never again for one that is out. By default it writes to a
folder here that is named for the version in pyproject.toml.
"""

import os
import sys
import tomllib
from pathlib import Path

import django

from tests.site import CHECKOUT


def main():
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / version
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    from tests.portal.promises.season import write_fixtures

    folder.mkdir(exist_ok=True)
    write_fixtures(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
