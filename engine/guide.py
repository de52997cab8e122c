"""What a game tells people, in words. Nothing here is built during a playout."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from engine.moves import Move


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the log. ``{2}`` in the text stands for the name of seat 2."""

    text: str
    only: int | None = None
    """The one seat that may read it, or None when it is public."""


class Offer(Struct, frozen=True, gc=False):
    """A legal move or a standing order, described so that a table can show it without rules."""

    id: str
    label: str
    detail: str = ""
    """What it costs and gains."""
    clicks: tuple[str, ...] = ()
    """The things on the table that choose it, in order: ``("card:alba", "plot:r1c2")``."""
    tray: str = ""
    """The heading under which a side action is put away. Empty for the decision at hand."""
    confirm: str = ""
    """Why to ask first, for a move that does harm or cannot be undone."""
    suggested: bool = False


@dataclass(frozen=True, slots=True)
class Guide:
    """All that one seat needs in order to choose."""

    prompt: str
    """One line: what this seat must do now, or what the table is waiting for."""
    offers: tuple[Offer, ...] = ()
    """One for each legal move."""
    obstacles: Mapping[str, str] = field(default_factory=dict)
    """Why a thing on the table cannot be chosen, by the name it would have in `Offer.clicks`."""
    orders: tuple[Offer, ...] = ()
    """Standing orders that the seat may give in advance. See `State.follow`."""


@dataclass(frozen=True, slots=True)
class OrderStep:
    """What a standing order asks for now. With no field set, it keeps waiting."""

    move: Move | None = None
    over: bool = False
    """The order ends, after `move` if there is one."""
    notice: str = ""
    """Why it lapsed, when it ended without being carried out."""
