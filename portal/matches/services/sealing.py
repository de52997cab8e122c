"""Sealed games: solo attempts at a deal that other people are still playing.

The daily challenge and duplicate competitions both use them. While `Played.hidden_until` lies
ahead, only the player finds the match or its record, no statistic counts it, and nobody is told
its seed. `Played.open_to` and `Played.is_hidden` are the two checks that enforce this.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

import bots
from games import AnyGame
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.matches.models import Match
from portal.matches.services.ending import abort
from portal.matches.services.locking import locked
from portal.matches.services.seating import Terms, open_table
from portal.records.models import Edition, Record
from portal.records.services import hide_records


@dataclass(frozen=True, slots=True, kw_only=True)
class SharedDeal:
    """All that makes the attempts at a deal the same game."""

    game: AnyGame
    seed: str
    """In hexadecimal."""
    edition: Edition
    options: tuple[str, ...] = ()
    """Besides the game's `challenge_options`."""
    sealed_until: datetime
    club: Club | None = None
    """The club whose competition it belongs to. Only a deal without one is rated."""


def open_attempt(deal: SharedDeal, player: Player) -> Match:
    """Start a player's sealed game. The caller makes sure that they have only one."""
    terms = Terms(
        deal.game,
        rated=deal.club is None,
        options=dict.fromkeys([*deal.game.challenge_options, *deal.options], True),
        edition=deal.edition,
        club=deal.club,
        arranged=deal.club is not None,
        seed=int(deal.seed, 16),
        hidden_until=deal.sealed_until,
    )
    return open_table(player if player.user else None, [player], terms).match


def par_player(game: AnyGame) -> Player:
    """The bot that sets the mark to beat. It has nobody at its table, so it waits for the rest."""
    return Player.objects.bot(bots.levels(game.name)[-1])


@transaction.atomic
def move_seal(matches: QuerySet[Match], until: datetime) -> None:
    """Seal these matches and their records until another time. With the present, it opens them."""
    ids = list(matches.values_list("pk", flat=True))
    # The update waits for any match that is just ending, so its record is found below.
    Match.objects.filter(pk__in=ids).update(hidden_until=until)
    hide_records(list(Record.objects.filter(match__in=ids)), until)


def end_unfinished(match_id: int, reason: str) -> None:
    """End an attempt without a score, unless it is over already."""
    with locked(match_id) as table:
        if table.is_playing:
            abort(table, reason)
