"""Reads and plays competitions for the tests."""

from portal.accounts.models import Player
from portal.competitions import remedies
from portal.competitions.rankings import rankings
from portal.competitions.reports import Claim


def player(name):
    return Player.objects.get(name=name)


def in_play(competition):
    return list(competition.fixtures.in_play().listed())


def names(fixture):
    return [side.entry.player.name for side in fixture.sides.all()]


def order(competition, division=0):
    competition.refresh_from_db()
    return [row.entry.player.name for row in rankings(competition)[division].rows]


def points(competition):
    rows = [row for table in rankings(competition) for row in table.rows]
    return {row.entry.player.name: row.standing.points for row in rows}


def log(competition):
    return [str(line) for line in competition.log.reverse()]


def notices(name):
    return [notice.text for notice in player(name).user.notices.reverse()]


def rule(fixture, *places):
    """As the organiser, give these places by seat; None is a forfeit. With none, seeds decide."""
    sides = list(fixture.sides.all())
    seeds = sorted(side.entry.seed for side in sides)
    places = places or [None if s.absent else seeds.index(s.entry.seed) + 1 for s in sides]
    claims = [Claim(place, forfeit=place is None) for place in places]
    remedies.set_result(fixture, player("olive"), seats=claims)


def play_round(competition):
    for fixture in in_play(competition):
        rule(fixture)
    competition.refresh_from_db()


def play_to_the_end(competition):
    while in_play(competition):
        play_round(competition)
