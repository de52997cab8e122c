"""What staff can do to the site's editions."""

from typing import Any

from django.db import transaction

import engine
from games import AnyGame, get_game
from portal.core.exceptions import Conflict
from portal.records.editions import default_edition, store_edition
from portal.records.models import Edition


@transaction.atomic
def add_edition(game: AnyGame, edition: engine.Edition[Any], *, rated: bool) -> Edition:
    """Store an edition that has passed its check."""
    _lock_editions(game)
    if Edition.objects.filter(id=edition.id).exists():
        raise Conflict(f"The site has “{edition.name}” with these very values already.")
    _check_name_is_free(game.name, edition.name, edition.id)
    return store_edition(game, edition, rated=rated)


@transaction.atomic
def mark_edition(edition: Edition, *, rated: bool, offered: bool) -> None:
    """Games that have ended keep the standing that they had."""
    game = get_game(edition.game)
    _lock_editions(game)
    if edition.id == game.newest_edition.id:
        if not offered:
            raise Conflict("This is the edition of tables that choose none, so it stays on offer.")
    elif offered and not edition.offered:
        _check_name_is_free(edition.game, edition.name, edition.id)
    Edition.objects.filter(id=edition.id).update(rated=rated, offered=offered)


def _lock_editions(game: AnyGame) -> None:
    Edition.objects.select_for_update(no_key=True).get(id=default_edition(game).id)


def _check_name_is_free(game: str, name: str, edition_id: str) -> None:
    """Players choose an edition by its name."""
    if Edition.objects.filter(game=game, name=name, offered=True).exclude(id=edition_id).exists():
        raise Conflict(
            f"Another edition called “{name}” is on offer. Change the name at the top of the "
            "file, or withdraw the other one."
        )
