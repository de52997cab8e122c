"""Storing, choosing and loading editions: the sets of values that a game is played with."""

from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

import engine
from games import AnyGame, get_game
from portal.core.exceptions import Refusal
from portal.records.models import Edition


def store_edition(game: AnyGame, edition: engine.Edition[Any], *, rated: bool) -> Edition:
    fields = {"game": game.name, "name": edition.name, "text": edition.text, "rated": rated}
    return Edition.objects.get_or_create(id=edition.id, defaults=fields)[0]


def default_edition(game: AnyGame) -> Edition:
    """The game's newest built-in edition. It also stores any built-in edition not yet stored."""
    stored = Edition.objects.in_bulk([edition.id for edition in game.editions.values()])
    for edition in game.editions.values():
        if edition.id not in stored:
            stored[edition.id] = store_edition(game, edition, rated=True)
        elif stored[edition.id].text != edition.text:
            # The values are the same, but an upgrade has corrected their origins or comments.
            stored[edition.id].text = edition.text
            stored[edition.id].save(update_fields=["text"])
    return stored[game.newest_edition.id]


def offered_editions(game: AnyGame) -> QuerySet[Edition]:
    """The editions that a new table may choose, oldest first."""
    default_edition(game)
    offered = Edition.objects.filter(game=game.name, offered=True)
    return offered.defer("text").order_by("added_at", "id")


def choose_edition(game: AnyGame, name: str | None) -> Edition:
    """The offered edition with this id or name, or the default if no name is given.

    If an upgrade adds a built-in edition under a name that the site already uses, the name still
    means the site's own edition.
    """
    if not name:
        return default_edition(game)
    offered = offered_editions(game)
    found = offered.filter(id=name).first() or offered.filter(name=name).first()
    if found is None:
        raise Refusal(f"{game.title} has no edition called {name!r} here.", "unknown_edition")
    return found


@lru_cache(maxsize=32)
def load_edition(edition_id: str) -> engine.Edition[Any]:
    """Parse a stored edition. It is safe to cache, because the id is a hash of the values."""
    stored = Edition.objects.get(id=edition_id)
    game = get_game(stored.game)
    return game.shipped_edition(stored.id) or game.open_edition(stored.text, stored.id)


@lru_cache(maxsize=32)
def load_catalogue(game: str, edition_id: str) -> dict[str, Any]:
    """The descriptions of an edition's cards, from which a browser draws them."""
    return get_game(game).catalogue(load_edition(edition_id))
