from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import personal_data_requested, players_merging
from portal.cardboard.models import CardboardGame, CardboardReport
from portal.core.exceptions import Conflict


@receiver(players_merging)
def move_sides(old: Player, new: Player, **kwargs: Any) -> None:
    if CardboardGame.objects.filter(sides__player=old).filter(sides__player=new).exists():
        raise Conflict(f"{old} and {new} played in the same game, so they are not one person.")
    old.cardboard_sides.update(player=new)


@receiver(personal_data_requested)
def cardboard_data(player: Player, **kwargs: Any) -> Sections:
    return {
        "cardboard_games": rows_of(
            player.cardboard_sides.all(),
            *("place", "score", "character", "breakdown"),
            id="game__public_id",
            club="game__club__name",
            game="game__game",
            played_at="game__played_at",
            status="game__status",
        ),
        "cardboard_reports": rows_of(
            CardboardReport.objects.filter(author=player), "at", "result", id="game__public_id"
        ),
    }
