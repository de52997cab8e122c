"""Stored editions."""

from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

import engine
from games import AnyGame, get_game
from portal.records.models import Edition
from portal.refusals import Refusal


def store_edition(game: AnyGame, edition: engine.Edition[Any], *, rated: bool) -> Edition:
    fields = {"game": game.name, "name": edition.name, "text": edition.text, "rated": rated}
    return Edition.objects.get_or_create(id=edition.id, defaults=fields)[0]


def default_edition(game: AnyGame) -> Edition:
    return store_edition(game, game.edition, rated=True)


def offered_editions(game: AnyGame) -> QuerySet[Edition]:
    default_edition(game)
    return Edition.objects.filter(game=game.name, offered=True).defer("text").order_by("added_at")


def choose_edition(game: AnyGame, name: str | None) -> Edition:
    """The edition with this id, the latest with this name, or the default."""
    if not name:
        return default_edition(game)
    offered = offered_editions(game)
    found = offered.filter(id=name).first() or offered.filter(name=name).last()
    if found is None:
        raise Refusal(f"{game.title} has no edition called {name!r} here.", "unknown_edition")
    return found


@lru_cache(maxsize=32)
def load_edition(edition_id: str) -> engine.Edition[Any]:
    """An id is a hash of the values, so what it names never changes."""
    stored = Edition.objects.get(id=edition_id)
    return get_game(stored.game).read_edition(stored.text)


@lru_cache(maxsize=32)
def load_catalogue(game: str, edition_id: str) -> dict[str, Any]:
    return get_game(game).catalogue(load_edition(edition_id))
