"""The turns of Pollinators, and the differences between two gardens, in words."""

from collections.abc import Sequence

from bots.analysis.analyst import Contrast
from engine import Move
from games.pollinators.actions import ACTIONS
from games.pollinators.offers import offers
from games.pollinators.state import PollinatorsState
from games.pollinators.turn import END
from games.pollinators.wording import counted, listed, named

SOURCES = {
    "flowers": "flowers",
    "pollinators": "pollinators",
    "flower_bonus": "the flower biodiversity bonus",
    "pollinator_bonus": "the pollinator biodiversity bonus",
}
KINDS = {"steal": "Stealing", "attract": "Attracting", "plant": "Planting"}


def kind(moves: Sequence[Move]) -> str:
    made = {move.kind for move in moves}
    other = "Passing" if made.isdisjoint(ACTIONS) else "Action cards"
    return next((label for each, label in KINDS.items() if each in made), other)


def phrases(state: PollinatorsState, seat: int, moves: Sequence[Move], brief: bool) -> list[str]:
    state, said = state.copy(), []
    for move in moves:
        if move is END:
            said += [] if brief else ["End your turn"]
            continue
        text = offers(state, seat, [move])[0].label
        said.append(f"{text} for free" if move.kind == "pollinate" else text)
        state.perform(seat, move)
    return said


def contrast(state: PollinatorsState, other: PollinatorsState, seat: int, more: str) -> Contrast:
    cards, own, theirs = state.cards, state.gardens[seat], other.gardens[seat]
    found = Contrast([], [])
    if points := own.score(cards) - theirs.score(cards):
        if points > 0:
            found.gains.append(f"scores {points}{more} now")
        else:
            found.costs.append(f"scores {-points} less now" if more else f"gives up {-points} now")
    now, then = own.breakdown(cards), theirs.breakdown(cards)
    for bonus in ("flower_bonus", "pollinator_bonus"):
        if now[bonus] > then[bonus]:
            found.gains.append(f"{'holds' if more else 'completes'} {SOURCES[bonus]}")
    if species := sorted(set(own.pollinators) - set(theirs.pollinators)):
        found.gains.append(f"adds the {named(cards, species)} to your species")
    growing, grown = own.colours(cards), theirs.colours(cards)
    if colours := [colour for colour in growing if growing[colour] and not grown[colour]]:
        found.gains.append(f"{'leaves you' if more else 'starts'} growing {listed(colours)}")
    if more and (drawn := len(theirs.hand) - len(own.hand)) > 0 and state.turns_to_come(seat):
        found.gains.append(f"draws you {counted(drawn, 'more card')}")
    return found
