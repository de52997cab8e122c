"""Each legal move in words, with the things on the table that choose it.

Things are named `hand:CARD`, `pollinator:SPECIES`, `garden:SEAT`, `garden:SEAT:FLOWER`,
`discard:FLOWER` and `deck`. All ways to win one species share a click, cheapest first.
"""

from collections.abc import Sequence

from engine import Move, Offer
from games.pollinators.table import CYCLES, Step, Table
from games.pollinators.wording import action_text, counted, named, who


def offers(table: Table, seat: int, legal: Sequence[Move]) -> tuple[Offer, ...]:
    return tuple(_offer(table, seat, move, legal) for move in legal)


def _offer(table: Table, seat: int, move: Move, legal: Sequence[Move]) -> Offer:
    match move.kind:
        case "plant" | "pollinate":
            return _planting(table, seat, move, *move.args)
        case "attract" | "steal":
            return _attraction(table, move, legal)
        case "end":
            return _ending(table, legal)
    return _action(table, seat, move)


def _planting(table: Table, seat: int, move: Move, flower: str, old: str | None = None) -> Offer:
    cards = table.cards
    points = counted(cards.points[flower], "point")
    label = f"Plant {cards.names[flower]}"
    detail = f"Costs and scores {points}." if move.kind == "plant" else f"Free. Scores {points}."
    if old is None:
        return Offer(move.id, label, detail, (f"hand:{flower}",))
    return Offer(
        move.id,
        f"{label} in place of {cards.names[old]}",
        f"{detail} You lose {cards.points[old]} with {cards.names[old]}.",
        (f"hand:{flower}", f"garden:{seat}:{old}"),
    )


def _attraction(table: Table, move: Move, legal: Sequence[Move]) -> Offer:
    cards = table.cards
    species, *spent = move.args
    label = f"Attract a {cards.names[species]}"
    if move.kind == "steal":
        label = f"Steal a {cards.names[species]} from {who(spent.pop(0))}"
    detail = f"Scores {counted(cards.points[species], 'point')}."
    if spent:
        label += f", spending {named(cards, spent)}"
        detail += f" You lose {cards.total(spent)} with the annuals."
    cheapest = next(
        other for other in legal if other.kind == move.kind and other.args[0] == species
    )
    return Offer(
        move.id,
        label,
        f"{detail} It ends your planting, but one more flower is free.",
        (f"pollinator:{species}",),
        suggested=move is cheapest,
    )


def _ending(table: Table, legal: Sequence[Move]) -> Offer:
    kinds = {move.kind for move in legal}
    confirm = ""
    if kinds & {"attract", "steal"}:
        confirm = "You could still attract a pollinator."
    elif table.step is Step.POLLINATE and "pollinate" in kinds:
        confirm = "You could still plant a flower for free."
    last = table.turn == CYCLES * table.seats - 1
    return Offer(
        "end",
        "End turn",
        "This ends the game." if last else "Draw back up to six cards.",
        confirm=confirm,
        suggested=not confirm and "plant" not in kinds,
    )


def _action(table: Table, seat: int, move: Move) -> Offer:
    names = table.cards.names
    if move.kind == "discard":
        card = move.args[0]
        return Offer(
            move.id,
            f"Discard {names[card]}",
            "It has no use just now.",
            (f"hand:{card}",),
            confirm=f"{names[card]} will have no effect.",
        )
    label, clicks, confirm = f"Play {names[move.kind]}", [f"hand:{move.kind}"], ""
    match move.parts:
        case ("compost",):
            label += " to draw a card"
            clicks.append("deck")
        case "compost", flower:
            label += f" to take {names[flower]}"
            clicks.append(f"discard:{flower}")
        case "heat-wave" | "cold-front", rival, flower:
            label += f" on {who(rival)}'s {names[flower]}"
            clicks.append(f"garden:{rival}:{flower}")
        case "pesticides", rival:
            label += f" on {who(rival)}"
            clicks.append(f"garden:{rival}")
        case "restoration", annual:
            label += f" to plant {names[annual]}"
            clicks.append(f"hand:{annual}")
        case ("restoration",):
            label += " only to clear the Pesticides"
            clicks.append(f"garden:{seat}")
    if seat != table.active and len(clicks) == 1:
        confirm = "A card played out of turn cannot be taken back."
    return Offer(
        move.id, label, action_text(table.cards, move.kind), tuple(clicks), confirm=confirm
    )
