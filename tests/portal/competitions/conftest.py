from datetime import UTC, datetime

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from portal.clubs.services.founding import found_club
from portal.competitions.services import entries, setup
from portal.competitions.services.roster import enter_roster
from portal.matches.models import Uptime
from portal.matches.site_time import record_uptime


class Time:
    """Moves the time of a test. Spans are timedeltas or seconds."""

    def __init__(self, traveller):
        self.traveller = traveller

    def shift(self, span):
        """Let time pass with the site up."""
        record_uptime()
        before = timezone.now()
        self.traveller.shift(span)
        seconds = F("seconds") + (timezone.now() - before).total_seconds()
        Uptime.objects.update(seconds=seconds, noted_at=timezone.now())

    def move_to(self, moment):
        self.shift(moment - timezone.now())

    def outage(self, span):
        """Let time pass with the site down. No sweep has run yet when it returns."""
        record_uptime()
        self.traveller.shift(span)


@pytest.fixture
def clock(db):
    """Stands the time still, until a test moves it."""
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        record_uptime()
        yield Time(traveller)


@pytest.fixture
def olive(person):
    """The club's organiser."""
    return person("olive")


@pytest.fixture
def club(olive):
    return found_club(olive, name="Rose Growers", open=True)


@pytest.fixture
def organiser(client, olive, request):
    if "clock" in request.fixturenames:
        request.getfixturevalue("clock")  # A session that began by the real date may have expired.
    client.force_login(olive.user)
    return client


@pytest.fixture
def make(club, olive, person):
    """Sets up and starts a competition for accounts p1, p2, ... and guests g1, g2, and so on."""

    def make(kind, players=0, *, guests=0, start=True, **settings):
        usual = {"name": "Cup", "game": "pollinators", "over_the_table": bool(guests)}
        competition = setup.create_competition(club, olive, kind=kind, **usual | settings)
        for number in range(1, players + 1):
            name = f"p{number}"
            entries.enter(competition, club.players().filter(name=name).first() or person(name))
        if guests:
            enter_roster(competition, olive, roster="\n".join(f"g{n + 1}" for n in range(guests)))
        if start and competition.is_open:
            setup.start_now(competition, olive)
        return competition

    return make
