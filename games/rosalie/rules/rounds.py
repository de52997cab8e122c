"""The course of a game: what comes next once every seat has made its decisions."""

from collections.abc import Callable, Iterable, Sequence

from engine import Event
from engine.moves import Move
from engine.scoresheet import final_lines
from games.rosalie.rules import (
    actions,
    administration,
    construct,  # noqa: F401 - it declares the steps and moves of building
    flower_show,
    income,
    mio,
    scoring,
    setup,
)
from games.rosalie.rules.care_phase import CARE_STEP
from games.rosalie.rules.contracts import CONTRACTS_STEP
from games.rosalie.rules.free_actions import free_moves
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.rules.research import update_order
from games.rosalie.rules.skill_choice import CLAIM, settle_claims
from games.rosalie.rules.steps import DECISIONS, settle
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import CYCLES, LAST_ROUND, MIO, Phase


def waited_for(table: Table) -> list[int]:
    return [e.seat for e in table.estates if e.steps and e.steps[-1].kind != CLAIM]


def moves_of(table: Table, estate: Estate) -> Sequence[Move]:
    """The answers to the decision at hand, then the Free Actions that go with it."""
    if not estate.steps:
        return actions.row_picks(table, estate) if table.phase is Phase.ROWS else ()
    step = estate.steps[-1]
    answers = DECISIONS[step.kind].choices(table, estate, step)
    if not table.round or not answers:
        return answers
    return [*answers, *free_moves(table, estate, step)]


def proceed(table: Table) -> None:
    """Move the game on until somebody has a decision to make, or it is over."""
    while True:
        busy = claims = False
        for estate in table.estates:
            if estate.steps:
                busy = True
                claims = claims or estate.steps[-1].kind == CLAIM
        if claims:
            settle_claims(table)
            busy = any(estate.steps for estate in table.estates)
        if busy or table.phase is Phase.OVER:
            return
        AFTER[table.phase](table)


def _begin(table: Table, phase: Phase, estates: Iterable[Estate], *steps: Step) -> None:
    """Start a turn or a simultaneous stretch."""
    table.phase = phase
    table.turn += 1
    table.barriers += 1
    for estate in estates:
        estate.steps = steps + estate.steps
        settle(table, estate)


def _next_in_queue(table: Table) -> int:
    player, table.queue = table.queue[0], table.queue[1:]
    return player


def _next_character(table: Table) -> None:
    if table.queue:
        picker = table.estates[_next_in_queue(table)]
        _begin(table, Phase.CHARACTERS, [picker], setup.CHARACTER_STEP)
    else:
        setup.deal_contracts(table.estates, table.box.values.starter_contracts, int(table.seed, 16))
        _begin(table, Phase.SETUP, table.estates, *setup.DRAFT_STEPS)


def _reveal_drafts(table: Table) -> None:
    for estate in table.estates:
        setup.reveal_draft(table, estate)
    _next_round(table)


def _next_round(table: Table) -> None:
    table.round += 1
    table.cycle = 0
    if table.log is not None:
        table.log.append(Event(f"Round {table.round}: {'Autumn' if table.autumn else 'Spring'}."))
    if table.mio:
        table.turn += 1  # so that her marker lands on top of one that has just moved
        mio.start_round(table)
    _next_cycle(table)


def _next_cycle(table: Table) -> None:
    update_order(table)
    if table.cycle < CYCLES[table.round]:
        table.cycle += 1
        _begin(table, Phase.ROWS, table.estates, actions.ROW_STEP)
    else:
        _begin(table, Phase.CARE, table.estates, CONTRACTS_STEP, CARE_STEP)


def _reveal_rows(table: Table) -> None:
    table.queue = tuple(seat for seat in table.order if seat < len(table.estates))
    for seat in table.queue:
        actions.place_token(table, seat, table.estates[seat].row)
    if table.mio:
        mio.take_row(table, table.mio)
    _next_action(table)


def _next_action(table: Table) -> None:
    if table.queue:
        _begin(table, Phase.ACTIONS, [table.estates[_next_in_queue(table)]], actions.ACTION_STEP)
    else:
        actions.pass_boards(table)
        _next_cycle(table)


def _open_show(table: Table) -> None:
    update_order(table)
    table.phase = Phase.SHOW
    table.queue = (0,) if table.mio and table.round < mio.SELLS_FROM else table.order


def _next_seller(table: Table) -> None:
    if not table.queue:
        _begin(table, Phase.INCOME, table.estates, *income.STEPS)
        return
    player = _next_in_queue(table)
    if table.mio and player == MIO:
        mio.sell(table, table.mio)
    elif flower_show.buyers_in_reach(table, table.estates[player]):
        _begin(table, Phase.SHOW, [table.estates[player]], flower_show.SHOW_STEP)


def _close_round(table: Table) -> None:
    update_order(table)
    administration.administer(table)
    if table.round < LAST_ROUND:
        _next_round(table)
        return
    _begin(table, Phase.OVER, [])
    if table.log is not None:
        table.log.append(Event("The game is over, and the estates are scored."))
        for estate in table.estates:
            table.log += final_lines(estate.seat, scoring.trace(table, estate), CATEGORIES)


AFTER: dict[Phase, Callable[[Table], None]] = {
    Phase.CHARACTERS: _next_character,
    Phase.SETUP: _reveal_drafts,
    Phase.ROWS: _reveal_rows,
    Phase.ACTIONS: _next_action,
    Phase.CARE: _open_show,
    Phase.SHOW: _next_seller,
    Phase.INCOME: _close_round,
}
