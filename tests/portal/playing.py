"""Sets up matches and records for the portal's tests."""

from datetime import UTC, datetime, timedelta

import bots
from games import get_game
from portal.matches.models import Match
from portal.matches.runtime import LiveMatch
from portal.matches.services import moves, seating
from portal.records.editions import default_edition
from portal.records.models import Placing, Record
from portal.records.services import RecordDraft, create_records

DAY_ONE = datetime(2026, 1, 1, tzinfo=UTC)


def start(*players, game="pollinators", **terms):
    """A match that has begun, made by the first player, whose seat starts. Bots go by name."""
    rules = get_game(game)
    seated = [seating.player_named(rules, p) if isinstance(p, str) else p for p in players]
    terms = seating.Terms(rules, **{"options": {"first_seat_starts": True}} | terms)
    match = seating.open_table(seated[0], seated, terms).match
    for player in seated[1:]:
        if player.user:
            seating.join(match.pk, player)
    return reread(match).match


def reread(match):
    return LiveMatch(Match.objects.get(pk=match.pk))


def step(match, seat=None):
    """Make the move that an easy bot would, for this seat or the first that is waited for."""
    table = reread(match)
    seat = table.to_act()[0] if seat is None else table.seats[seat]
    move = bots.plan(match.game, "easy", table.state, seat.number, seat.step)[0]
    return moves.make_move(match.pk, seat.player, move.id, seat.step)


def play_out(match, work):
    """Play to the end, and give the record."""
    while (table := reread(match)).is_playing:
        waited = [seat.number for seat in table.seats if seat.waited]
        step(match, waited[0]) if waited else work(sweep=False)
    work()
    return table.match.record


def record(*players, game="pollinators", places=None, day=0, **fields):
    """A rated record of a game played here, in which the players placed in the order given."""
    places = places or range(1, len(players) + 1)
    placings = [
        Placing(seat=seat, player=player, place=place, score=50 - place)
        for seat, (player, place) in enumerate(zip(players, places, strict=True))
    ]
    usual = {
        "rated": True,
        "source": Record.Source.ONLINE,
        "edition": default_edition(get_game(game)),
        "played_at": DAY_ONE + timedelta(days=day),
    }
    return create_records([RecordDraft(Record(game=game, **usual | fields), placings)])[0]
