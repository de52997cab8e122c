"""The Administration Phase: interest, events, demand and Clean Up. Nobody decides anything."""

from engine import Event
from games.rosalie.counts import ITEMS
from games.rosalie.edition import Contest, Uphill
from games.rosalie.rules import decks
from games.rosalie.rules.flower_show import neighbour, shift
from games.rosalie.rules.gains import score
from games.rosalie.rules.scoring import breakdown
from games.rosalie.table import Estate, Plan, Table
from games.rosalie.terms import (
    CHIPS,
    DEMAND_ROUNDS,
    EVENT_ROUNDS,
    INTEREST_PER_DEBT,
    LAST_ROUND,
    MIO,
    STARTING_GARDENERS,
)

LATE_EVENTS_FROM = 6
TILE = -1
"""The number printed on an event tile, as a competitor."""


def administer(table: Table) -> None:
    if table.autumn:
        for estate in table.estates:
            _assess_debt(table, estate)
    if table.round in EVENT_ROUNDS:
        _compete(table)
    if table.round in DEMAND_ROUNDS:
        _check_demand(table)
    if table.round < LAST_ROUND:
        _clean_up(table)
    for estate in table.estates:
        estate.progress += (sum(breakdown(table, estate).values()),)


def _assess_debt(table: Table, estate: Estate) -> None:
    accrued = (estate.debt + 1) // 2
    tiles, estate.interest = divmod(estate.interest + accrued, INTEREST_PER_DEBT)
    estate.debt += tiles
    if table.log is not None and (accrued or tiles):
        owes = f"now owes {estate.debt} Debt and {estate.interest} Interest"
        table.log.append(Event(f"{table.who(estate.seat)} accrues {accrued} Interest, and {owes}."))


def contest_of(table: Table, round: int) -> tuple[Contest, int]:
    """The tile of an event round, and the number that it enters."""
    tile = table.box.contests[table.contests[EVENT_ROUNDS.index(round)]]
    return tile, tile.late if round >= LATE_EVENTS_FROM else tile.early


def _compete(table: Table) -> None:
    tile, number = contest_of(table, table.round)
    counts = {estate.seat: ITEMS[tile.item].count_in(estate) for estate in table.estates}
    # The sort is stable: ties go by turn order, which Mio has a place in and the tile comes after.
    entrants = table.order if table.mio else (*table.order, TILE)
    counts[MIO if table.mio else TILE] = number
    ranking = sorted(entrants, key=lambda entrant: -counts[entrant])
    if table.log is not None:
        places = [f"{'the tile' if e == TILE else table.who(e)} {counts[e]}" for e in ranking]
        table.log.append(Event(f"{tile.name}, for {ITEMS[tile.item].label}: {', '.join(places)}."))
    for estate in table.estates:
        if estate.seat == ranking[0]:
            score(table, estate, tile.reward, "events", f"first place at the {tile.name}")
        elif estate.seat == ranking[-1]:
            score(table, estate, -tile.penalty, "events", f"last place at the {tile.name}")


def demand_of(table: Table, round: int) -> dict[str, Uphill]:
    tile = table.box.values.demand[table.demand[DEMAND_ROUNDS.index(round)]]
    return tile.brown if round == DEMAND_ROUNDS[-1] else tile.white


def _check_demand(table: Table) -> None:
    arrows = demand_of(table, table.round)
    for chip in CHIPS:
        if arrows[chip] == "curve" and all(neighbour(table, chip, way) for way in ("up", "right")):
            shift(table, chip, "up")
            shift(table, chip, "right")
        elif arrows[chip] == "right":
            shift(table, chip, "right", "up")
        elif arrows[chip] != "stay":
            shift(table, chip, "up", "right")
    if table.log is not None:
        table.log.append(Event("Demand moves the Buyer Chips."))


def _clean_up(table: Table) -> None:
    decks.renew(table)
    table.boards = ({},) * len(table.boards)
    for estate in table.estates:
        estate.gardeners = STARTING_GARDENERS + estate.hired
        estate.plan = Plan()
        estate.harvested = ()
        estate.used = ()
