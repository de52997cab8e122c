"""Members, nights and cardboard games for the tests of club life."""

from datetime import datetime

import pytest

from portal.accounts.models import User
from portal.cardboard.services import games
from portal.cardboard.services.validation import SeatEntry
from portal.clubs.models import Membership
from portal.competitions.services import reports
from portal.competitions.services.claims import Claim
from portal.nights.services import planning

THURSDAY = datetime(2027, 3, 4, 19)
"""Three days after the clock of the tests starts. London's clocks go forward on 28 March."""


@pytest.fixture
def members(club):
    """Adds accounts of these names to the club, and gives their players."""

    def add(names):
        names = names.split() if isinstance(names, str) else names
        players = [User.objects.create_user(name).player for name in names]
        Membership.objects.bulk_create(Membership(club=club, player=each) for each in players)
        return players

    return add


def plan(club, **settings):
    usual = {"name": "Thursdays", "starts_at": THURSDAY, "time_zone": "Europe/London"}
    return planning.create_series(club, club.organisers()[0], **usual | settings)


def record(club, actor, game="pollinators", **scores):
    """Record a cardboard game with these players' scores."""
    seats = [SeatEntry(name, score) for name, score in scores.items()]
    return games.record_game(club, actor, game=game, seats=seats)[0]


def play(table, scores):
    """Have one player of a night's table report these scores, and another confirm them."""
    first, second = [each for each in table.players if each.user_id][:2]
    for player in (first, second):
        if table.fixture:
            reports.report(table.fixture, player, seats=[Claim(score=each) for each in scores])
        else:
            games.report(table.game, player, seats=[SeatEntry(score=each) for each in scores])


def told(player):
    return [str(notice) for notice in player.user.notices.order_by("pk")]
