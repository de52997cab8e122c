"""Player-facing text: prompts, move labels and log events. Simulations never build these."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from engine.moves import Move


@dataclass(frozen=True, slots=True)
class Event:
    """A line of the log. ``{2}`` in the text stands for the name of seat 2."""

    text: str
    """One sentence."""
    only: int | None = None
    """The one seat that may read it, or None when it is public."""


class Offer(Struct, frozen=True, gc=False):
    """A legal move or standing order, with the text and click targets that the UI needs."""

    id: str
    """The move's or the order's id."""
    label: str
    """The text of its button."""
    detail: str = ""
    """What it costs and gains."""
    clicks: tuple[str, ...] = ()
    """The things on the table that choose it, in order: ``("card:alba", "plot:r1c2")``."""
    tray: str = ""
    """The menu heading of a side action. Empty for a move that answers the current prompt."""
    confirm: str = ""
    """The text of a confirmation dialog, for a move that does harm or cannot be undone."""
    suggested: bool = False
    """Whether the game recommends it, for a routine decision."""


@dataclass(frozen=True, slots=True)
class Guide:
    """The prompt and choices shown to one seat."""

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
    """The move to make now, if any."""
    over: bool = False
    """The order ends, after `move` if there is one."""
    notice: str = ""
    """The message for the player, if the order was cancelled before it could be carried out."""
