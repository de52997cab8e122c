"""What all the tests share: a database that is migrated once, and the markers that select them."""

import fcntl
import hashlib
import inspect
import shutil
from importlib import import_module
from pathlib import Path

import django
import pytest
from django.db.migrations.loader import MigrationLoader

from tests.site import Site

STORAGE_FIXTURES = {"db", "transactional_db", "live_server", "services"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if uses_storage(item):
            item.add_marker(pytest.mark.storage)


def uses_storage(item):
    """Whether DATABASE_URL or REDIS_URL can change the test's outcome."""
    return (
        # pytest-django refuses queries from a test that has neither such a fixture nor its marker.
        STORAGE_FIXTURES.intersection(item.fixturenames)
        or item.get_closest_marker("django_db")
        or inspect.iscoroutinefunction(item.obj)  # It may use the channel layer.
        or item.get_closest_marker("skipif")  # It may run only when they are set.
    )


@pytest.fixture(scope="session")
def migrated_sqlite(request, tmp_path_factory):
    """The file of a new site's database, to copy. It is kept until a migration changes."""
    folder = request.config.cache.mkdir("migrated")
    kept = folder / f"{hash_of_migrations()}.sqlite3"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # One worker migrates, and the others wait for it.
        if not kept.exists():
            for outdated in folder.glob("*.sqlite3"):
                outdated.unlink()
            site = Site(tmp_path_factory.mktemp("migrated"))
            site.command("migrate")
            site.sql(f"VACUUM INTO '{site.folder}/whole.sqlite3'")
            Path(shutil.move(site.folder / "whole.sqlite3", folder / "new.sqlite3")).rename(kept)
    return kept


def hash_of_migrations():
    digest = hashlib.sha256(django.__version__.encode())
    for key, migration in sorted(MigrationLoader(None).disk_migrations.items()):
        digest.update(f"{key}{inspect.getsource(import_module(migration.__module__))}".encode())
    return digest.hexdigest()[:16]
