import itertools
import shutil

import pytest
from django.core.cache import cache
from django.db import connection
from rest_framework.test import APIClient

from portal.accounts.models import User
from portal.accounts.services.tokens import issue_token
from portal.core.tasks.periodic import PERIODIC_JOBS
from portal.matches import site_time
from portal.matches.services import bot_turns, seating


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite, Django is to use the copy made below, which goes with the data folder."""
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, django_db_keepdb, request):
    if django_db_keepdb:
        migrated = request.getfixturevalue("migrated_sqlite")
        shutil.copy(migrated, connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    seeds = itertools.count(1)
    monkeypatch.setattr(seating, "new_seed", lambda: next(seeds))
    cache.clear()


@pytest.fixture(autouse=True)
def _slow_test_is_no_outage(monkeypatch):
    """No sweep runs during a test, so a slow one would look like an outage and move deadlines."""
    monkeypatch.setattr(site_time, "OUTAGE_AFTER", 10 * 60)


@pytest.fixture(autouse=True)
def _quick_hard_bot(monkeypatch):
    """The hard bot plays each shared deal, which takes it many seconds. Here it plays as easy."""
    ask = bot_turns._ask_bot

    def ask_quickly(game, level, *position):
        return ask(game, "easy" if level == "hard" else level, *position)

    monkeypatch.setattr(bot_turns, "_ask_bot", ask_quickly)


@pytest.fixture
def person(db):
    """Makes an account, and gives its Player."""

    def make(name, **fields):
        return User.objects.create_user(name, password="a long password", **fields).player

    return make


@pytest.fixture
def ann(person):
    return person("ann")


@pytest.fixture
def bo(person):
    return person("bo")


@pytest.fixture
def cy(person):
    return person("cy")


@pytest.fixture
def api(db):
    """Gives an API client with a player's token, or with none."""

    def client_for(player=None, **token):
        client = APIClient()
        if player:
            secret = issue_token(player.user, "test", **token)
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
        return client

    return client_for


@pytest.fixture
def work(db):
    """Does what the workers would: all that waits for a commit, and then a sweep."""

    def commit():
        while connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()

    def run(sweep=True):
        commit()
        for job in PERIODIC_JOBS if sweep else ():
            job.run()
            commit()

    return run
