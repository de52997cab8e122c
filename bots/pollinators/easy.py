"""A player who takes the best points in sight, one card at a time, and never plans ahead."""

from random import Random

from engine import Move
from games.pollinators.state import PollinatorsState

# Action cards come before planting, and planting before attracting, which would end it.
ACTION, PLANTING, ATTRACTING, ENDING, NEVER = 4, 3, 2, 1, 0


def choose(state: PollinatorsState, seat: int, rng: Random) -> Move:
    return max(
        state.legal_moves(seat), key=lambda move: (*_appeal(state, seat, move), rng.random())
    )


def _appeal(state: PollinatorsState, seat: int, move: Move) -> tuple[int, float]:
    cards, garden = state.cards, state.gardens[seat]
    match move.parts:
        case "plant" | "pollinate", flower, *old:
            gain = cards.points[flower] - cards.total(old)
            return PLANTING if gain > 0 else NEVER, gain + _novelty(state, seat, flower)
        case ("attract", species, *spent) | ("steal", species, _, *spent):
            gain = cards.points[species] - cards.total(spent) + (species not in garden.pollinators)
            return ATTRACTING if gain >= 0 else NEVER, gain
        case "compost" | "restoration", flower:
            return ACTION, cards.points[flower] + _novelty(state, seat, flower)
        case "heat-wave" | "cold-front" | "pesticides", rival, *flowers:
            return ACTION, state.gardens[rival].score(cards) + cards.total(flowers)
        case ("end",):
            return ENDING, 0
    return ACTION, 0


def _novelty(state: PollinatorsState, seat: int, flower: str) -> float:
    growing = state.gardens[seat].colours(state.cards)
    return 0 if growing[state.cards.colour[flower]] else 1.5
