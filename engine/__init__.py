"""What every game shares: states, moves, chance, editions and replay. It knows no game."""

from engine.editions import Edition, EditionError
from engine.game import Game, Named, Option, Rank, SetupError
from engine.guide import Event, Guide, Offer, OrderStep
from engine.moves import IllegalMove, Move
from engine.results import Result
from engine.state import JSON, State

__all__ = [
    "JSON",
    "Edition",
    "EditionError",
    "Event",
    "Game",
    "Guide",
    "IllegalMove",
    "Move",
    "Named",
    "Offer",
    "Option",
    "OrderStep",
    "Rank",
    "Result",
    "SetupError",
    "State",
]
