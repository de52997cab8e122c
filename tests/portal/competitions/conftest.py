from datetime import UTC, datetime

import pytest
import time_machine

from portal.clubs.membership import found_club
from portal.competitions import entries, setup
from portal.competitions.roster import enter_roster


@pytest.fixture
def clock():
    """Stands the time still, until a test shifts it."""
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def olive(person):
    """The club's organiser."""
    return person("olive")


@pytest.fixture
def club(olive):
    return found_club(olive, name="Rose Growers", open=True)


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
