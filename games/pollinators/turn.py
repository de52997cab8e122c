"""The four steps of a turn: plant, attract, pollinate, draw."""

from engine.moves import Move, move
from games.pollinators.cards import distinct, minus, plus
from games.pollinators.combos import payments
from games.pollinators.printed import BUDGET, HAND_SIZE, PERENNIAL_LIMIT, TIMES
from games.pollinators.table import CYCLES, Step, Table

END = move("end")


def moves(table: Table, seat: int) -> list[Move]:
    if table.step is Step.PLANT:
        return [*_plantings(table, seat, "plant"), *_attractions(table, seat), END]
    if table.step is Step.POLLINATE:
        return [*_plantings(table, seat, "pollinate"), END]
    return [END]


def _plantings(table: Table, seat: int, kind: str) -> list[Move]:
    cards, garden = table.cards, table.gardens[seat]
    full = len(garden.perennials) == PERENNIAL_LIMIT
    found: list[Move] = []
    for card in distinct(garden.hand):
        if card not in cards.colour or (kind == "plant" and cards.points[card] > table.points_left):
            continue
        if full and card in cards.perennials:
            found += [move(kind, card, old) for old in distinct(garden.perennials)]
        else:
            found.append(move(kind, card))
    return found


def _attractions(table: Table, seat: int) -> list[Move]:
    cards, garden = table.cards, table.gardens[seat]
    if garden.sprayed:
        return []
    growing = garden.colours(cards)
    found: list[Move] = []
    for species in cards.awake[table.time]:
        for spent in payments(cards, garden, species, growing):
            if species in table.centre:
                found.append(move("attract", species, *spent))
            else:
                found += [
                    move("steal", species, rival, *spent)
                    for rival in table.rivals(seat)
                    if species in table.gardens[rival].pollinators
                ]
    return found


def grow(table: Table, seat: int, flower: str, replaced: str | None = None) -> None:
    """Move a flower from the hand to the garden."""
    garden = table.gardens[seat]
    garden.play(flower)
    if replaced:
        garden.perennials = minus(garden.perennials, replaced)
        table.throw_away(replaced)
    if flower in table.cards.perennials:
        garden.perennials = plus(garden.perennials, flower)
    else:
        garden.annuals = plus(garden.annuals, flower)


def plant(table: Table, seat: int, flower: str, replaced: str | None = None) -> None:
    table.points_left -= table.cards.points[flower]
    grow(table, seat, flower, replaced)


def attract(table: Table, seat: int, species: str, *spent: str) -> None:
    table.centre = minus(table.centre, species)
    _welcome(table, seat, species, spent)


def steal(table: Table, seat: int, species: str, rival: int, *spent: str) -> None:
    robbed = table.gardens[rival]
    robbed.pollinators = minus(robbed.pollinators, species)
    _welcome(table, seat, species, spent)


def _welcome(table: Table, seat: int, species: str, spent: tuple[str, ...]) -> None:
    garden = table.gardens[seat]
    garden.pollinators = plus(garden.pollinators, species)
    garden.annuals = minus(garden.annuals, *spent)
    table.throw_away(*spent)
    table.step, table.points_left = Step.POLLINATE, 0


def pollinate(table: Table, seat: int, flower: str, replaced: str | None = None) -> None:
    grow(table, seat, flower, replaced)
    table.step = Step.DRAW


def end(table: Table, seat: int) -> None:
    garden = table.gardens[seat]
    # Pesticides that came after this turn's pollinator have yet to cost a turn, so they stay.
    if table.step is Step.PLANT:
        garden.sprayed = False
    table.draw(garden, HAND_SIZE - len(garden.hand))
    table.turn += 1
    rounds_done, into_round = divmod(table.turn, table.seats * len(TIMES))
    if not into_round:
        table.progress += (tuple(each.score(table.cards) for each in table.gardens),)
    if table.turn == CYCLES * table.seats:
        table.step, table.points_left = Step.OVER, 0
        return
    following = table.gardens[table.active]
    table.round = rounds_done + 1
    table.step, table.points_left = Step.PLANT, BUDGET + following.extra_points
    following.extra_points = 0
