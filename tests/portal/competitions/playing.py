"""Reads and plays competitions for the tests."""

from portal.accounts.models import Player
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import rulings
from portal.competitions.services.claims import Claim
from portal.ratings.models import Rating
from tests.portal.playing import reread, step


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
    """Oldest first, without the notices of turns, which come and go with the games."""
    news = player(name).user.notices.exclude(kind="matches.your_turn")
    return [str(notice) for notice in news.reverse()]


def rated(club=None):
    """The club's rating list, or the site's, from the top."""
    return [rating.player.name for rating in Rating.objects.listed("pollinators", club=club)]


def everyone_moves(match):
    """Play until each person has moved, or a bot is to move."""
    while not (table := reread(match)).everyone_has_moved:
        waited = [seat.number for seat in table.seats if seat.waited]
        if not waited:
            return
        step(match, waited[0])


def rule(fixture, *places):
    """As the organiser, give these places by seat; None is a forfeit. With none, seeds decide."""
    sides = list(fixture.sides.all())
    seeds = sorted(side.entry.seed for side in sides)
    places = places or [None if s.absent else seeds.index(s.entry.seed) + 1 for s in sides]
    claims = [Claim(place, forfeit=place is None) for place in places]
    rulings.set_result(fixture, player("olive"), seats=claims)


def play_round(competition):
    for fixture in in_play(competition):
        rule(fixture)
    competition.refresh_from_db()


def play_to_the_end(competition):
    while in_play(competition):
        play_round(competition)


def filled_in(page):
    """What a browser would send from the settings form as it is shown."""
    data = {}
    for field in page.context["form"]:
        widgets = getattr(field.field.widget, "widgets", None)
        if widgets:
            parts = field.field.widget.decompress(field.value())
            data |= {
                f"{field.name}_{n}": "" if part is None else part for n, part in enumerate(parts)
            }
        elif field.value() not in (None, False):
            data[field.name] = field.value()
    return data
