"""The log: what a move did, told from the tables before and after it."""

from collections.abc import Iterator

from engine import Event, Move
from engine.scoresheet import final_lines
from games.pollinators.cards import minus
from games.pollinators.garden import CATEGORIES
from games.pollinators.table import Step, Table
from games.pollinators.wording import counted, named, who


def events(before: Table, after: Table, seat: int, move: Move) -> Iterator[Event]:
    yield Event(f"{who(seat)} {_deed(before, after, seat, move)}.")
    if move.id in ("end", "compost"):
        kept = before.gardens[seat].hand
        if move.kind == "compost":
            kept = minus(kept, "compost")
        if drawn := minus(after.gardens[seat].hand, *kept):
            yield Event(f"You draw {named(after.cards, drawn)}.", only=seat)
    if after.shuffles > before.shuffles:
        yield Event("The discard pile is shuffled into a new deck.")
    if after.step is Step.OVER:
        yield Event("The last night is over, and the gardens are scored.")
        for owner, garden in enumerate(after.gardens):
            yield from final_lines(owner, garden.trace(after.cards), CATEGORIES)
    elif after.cycle > before.cycle:
        yield Event(f"{after.time.title()} {after.round} begins.")


def _deed(before: Table, after: Table, seat: int, move: Move) -> str:
    names = before.cards.names
    match move.parts:
        case "plant" | "pollinate", flower, *old:
            verb = "plants" if move.kind == "plant" else "pollinates, planting"
            return f"{verb} {names[flower]}" + (f" in place of {names[old[0]]}" if old else "")
        case "attract", species, *spent:
            return f"attracts a {names[species]}{_spending(before, spent)}"
        case "steal", species, rival, *spent:
            return f"steals a {names[species]} from {who(rival)}{_spending(before, spent)}"
        case ("end",):
            drawn = len(after.gardens[seat].hand) - len(before.gardens[seat].hand)
            return "ends the turn" + (f" and draws {counted(drawn, 'card')}" if drawn else "")
        case "discard", card:
            return f"discards {names[card]}"
    return f"plays {names[move.kind]}: {_effect(before, seat, move)}"


def _spending(table: Table, spent: list[str]) -> str:
    return f", spending {named(table.cards, spent)}" if spent else " with perennials alone"


def _effect(before: Table, seat: int, move: Move) -> str:
    cards = before.cards
    match move.parts:
        case ("fertilizer",):
            when = "this" if before.is_planting(seat) else "next"
            return f"{counted(cards.fertilizer_points, 'more point')} to plant {when} turn"
        case ("compost",):
            return "draws a card"
        case "compost", flower:
            return f"takes {cards.names[flower]} from the discard pile"
        case "pesticides", rival:
            when = "this" if before.is_planting(rival) else "next"
            return f"{who(rival)} cannot attract {when} turn"
        case "heat-wave" | "cold-front", rival, flower:
            return f"{who(rival)} loses {cards.names[flower]}"
    cleared = ["clears the Pesticides"] if before.gardens[seat].sprayed else []
    return " and ".join(cleared + [f"plants {cards.names[annual]}" for annual in move.args])
