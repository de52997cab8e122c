import itertools

import pytest
from django.core.cache import cache
from django.db import connection
from rest_framework.test import APIClient

from portal.accounts.models import User
from portal.accounts.tokens import issue_token
from portal.hosting.sweeps import SWEEPERS
from portal.matches import seating


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    seeds = itertools.count(1)
    monkeypatch.setattr(seating, "new_seed", lambda: next(seeds))
    cache.clear()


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
        for sweeper in SWEEPERS if sweep else ():
            sweeper.run()
            commit()

    return run
