"""The formats of competition. Each is one subclass of `base.Format`, reached as `c.format`.

To add one, write its class in a file here and its template in `templates/competitions/formats/`,
and add a line to `FORMATS`. It needs no migration, unless it has tables of its own.
"""

from typing import TYPE_CHECKING

from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from portal.competitions.formats.base import Format

FORMATS = {
    "league": "portal.competitions.formats.league.League",
    "ladder": "portal.competitions.formats.ladder.Ladder",
    "swiss": "portal.competitions.formats.swiss.Swiss",
    "round_robin": "portal.competitions.formats.round_robin.RoundRobin",
    "knockout": "portal.competitions.formats.knockout.Knockout",
    "duplicate": "portal.competitions.formats.duplicate.Duplicate",
}
"""Maps each value of `Competition.kind` to its class, by path, as the classes import the models."""


def format_class(kind: str) -> type["Format"]:
    found: type[Format] = import_string(FORMATS[kind])
    return found


def all_formats() -> dict[str, type["Format"]]:
    return {kind: format_class(kind) for kind in FORMATS}


def kind_choices() -> list[tuple[str, str]]:
    """The choices of `Competition.kind`. Migrations name this function, and not what it returns."""
    return [(kind, each.label) for kind, each in all_formats().items()]
