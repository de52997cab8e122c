"""Action cards. Their effects are house rules.

A holder may play one at any moment and nobody is asked to respond. So that nothing hangs on
reflexes, an effect is either immediate or lasts through its target's current or next turn.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from engine.moves import Move, move
from games.pollinators.cards import distinct, minus, plus
from games.pollinators.table import Table
from games.pollinators.turn import grow

Targets: TypeAlias = list[tuple[Any, ...]]


class Action(NamedTuple):
    targets: Callable[[Table, int], Targets]
    """The arguments of each way in which the seat could play the card."""
    effect: Callable[..., None]


def moves(table: Table, seat: int) -> list[Move]:
    found: list[Move] = []
    for card in distinct(table.gardens[seat].hand):
        if card in ACTIONS:
            uses = [move(card, *target) for target in ACTIONS[card].targets(table, seat)]
            # A card with no target may be thrown away, so that a hand never clogs.
            found += uses or [move("discard", card)]
    return found


def play(table: Table, seat: int, chosen: Move) -> None:
    card = chosen.args[0] if chosen.kind == "discard" else chosen.kind
    if seat != table.active:
        table.barriers += 1
    table.gardens[seat].play(card)
    if chosen.kind != "discard":
        ACTIONS[card].effect(table, seat, *chosen.args)
    table.throw_away(card)


def _plants_again(table: Table, seat: int) -> bool:
    return table.is_planting(seat) or table.turns_to_come(seat) > 0


def _fertilizer_targets(table: Table, seat: int) -> Targets:
    return [()] if _plants_again(table, seat) else []


def _fertilize(table: Table, seat: int) -> None:
    if table.is_planting(seat):
        table.points_left += table.cards.fertilizer_points
    else:
        table.gardens[seat].extra_points += table.cards.fertilizer_points


def _compost_targets(table: Table, seat: int) -> Targets:
    flowers: Targets = [(card,) for card in distinct(table.discard) if card in table.cards.colour]
    return [(), *flowers] if table.deck or table.discard else []


def _compost(table: Table, seat: int, flower: str | None = None) -> None:
    garden = table.gardens[seat]
    if flower:
        table.discard = minus(table.discard, flower)
        garden.hand, garden.shown = plus(garden.hand, flower), plus(garden.shown, flower)
    else:
        table.draw(garden, 1)


def _weather(card: str) -> Action:
    """It spares a rival who has no turn left to replant in. That offsets the last seat's edge."""

    def targets(table: Table, seat: int) -> Targets:
        return [
            (rival, flower)
            for rival in table.rivals(seat)
            if table.turns_to_come(rival)
            for flower in distinct(table.gardens[rival].annuals)
            if table.cards.colour[flower] in table.cards.weather[card]
        ]

    return Action(targets, _wither)


def _wither(table: Table, seat: int, rival: int, flower: str) -> None:
    garden = table.gardens[rival]
    garden.annuals = minus(garden.annuals, flower)
    table.throw_away(flower)


def _pesticide_targets(table: Table, seat: int) -> Targets:
    return [
        (rival,)
        for rival in table.rivals(seat)
        if _plants_again(table, rival) and not table.gardens[rival].sprayed
    ]


def _spray(table: Table, seat: int, rival: int) -> None:
    table.gardens[rival].sprayed = True


def _restoration_targets(table: Table, seat: int) -> Targets:
    garden = table.gardens[seat]
    annuals: Targets = [(card,) for card in distinct(garden.hand) if table.cards.is_annual(card)]
    return [*annuals, ()] if garden.sprayed else annuals


def _restore(table: Table, seat: int, annual: str | None = None) -> None:
    table.gardens[seat].sprayed = False
    if annual:
        grow(table, seat, annual)


ACTIONS = {
    "fertilizer": Action(_fertilizer_targets, _fertilize),
    "compost": Action(_compost_targets, _compost),
    "heat-wave": _weather("heat-wave"),
    "cold-front": _weather("cold-front"),
    "pesticides": Action(_pesticide_targets, _spray),
    "restoration": Action(_restoration_targets, _restore),
}
