"""The Action Phase: choosing a row, and a turn's Estate Action, copy and repeat."""

from collections.abc import Sequence

from engine import Event
from engine.moves import Move, move
from games.rosalie.ability import Cost
from games.rosalie.rules import contracts, cultivate, gains, improvements
from games.rosalie.rules.flower_show import presentations
from games.rosalie.rules.research import CLOSE_STEP, research_moves
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Board, Estate, Step, Table, replaced
from games.rosalie.terms import (
    ALL_FEATURES,
    AUTOMATE,
    CONSTRUCT,
    CONTRACT,
    COPY_FEES,
    CULTIVATE,
    DEVELOP,
    HIRE,
    JOB_FAIR,
    PRESENT,
    ROWS,
    SLOT_SIZE,
)

ROW_STEP = Step("row")
ACTION_STEP = Step("action")
PICK = {row: move("row", row) for row in ROWS}
ACT = {row: move("act", row) for row in ROWS[:-1]}
COPY = {row: move("copy", row) for row in ROWS[:-1]}
REPEAT = {row: move("repeat", row) for row in ROWS[:-1]}
END = move("end")
FIRST_STEPS = {
    CULTIVATE: cultivate.BUY_STEP,
    AUTOMATE: gains.AUTOMATE_STEP,
    CONSTRUCT: gains.BUILD_STEP,
    CONTRACT: contracts.SIGN_STEP,
    DEVELOP: gains.DEVELOP_STEP,
}


def open_rows(board: Board) -> list[str]:
    return [row for row in ROWS if row not in board]


def row_picks(table: Table, estate: Estate) -> list[Move]:
    board = table.boards[estate.seat]
    return [pick for row, pick in PICK.items() if row not in board and row != estate.row]


@decision("row")
def rows_to_pick(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return row_picks(table, estate)


@effect("row")
def pick_row(table: Table, estate: Estate, row: str) -> None:
    estate.steps = ()
    estate.row = row


def place_token(table: Table, player: int, row: str) -> None:
    table.boards = replaced(table.boards, player, {**table.boards[player], row: player})
    if table.log is not None:
        table.log.append(Event(f"{table.who(player)} takes the {row.title()} row."))


def pass_boards(table: Table) -> None:
    table.boards = (table.boards[-1], *table.boards[:-1])
    for estate in table.estates:
        estate.row = ""
        estate.gardeners += estate.recruits
        estate.recruits = 0
        if estate.copy_fee:
            (owner, fee), estate.copy_fee = estate.copy_fee, None
            if not table.mio:
                table.estates[owner].coins += fee
                if table.log is not None:
                    table.log.append(Event(f"{table.who(owner)} gets a copy fee of {fee} Coins."))


def cost(table: Table, estate: Estate, row: str, repeat: bool = False) -> Cost:
    fees = table.box.values.fees
    due = Cost(1, getattr(fees, row) + fees.repeat * repeat)
    for ability in estate.abilities:
        due = ability.action_cost(estate, row, repeat, due)
    return due


def hindrance(table: Table, estate: Estate, row: str, repeat: bool = False, fee: int = 0) -> str:
    """Why an Estate Action cannot be taken, or nothing if it can."""
    if not estate.gardeners and (not repeat or cost(table, estate, row, repeat).gardeners):
        return "You have no Gardener ready in your Potting Shed."
    if not estate.can_pay(cost(table, estate, row, repeat).coins + fee):
        return "You cannot pay for it, or borrow any more."
    return dead_end(table, estate, row)


def dead_end(table: Table, estate: Estate, row: str) -> str:
    """Why an Estate Action would have nothing to give."""
    if row == CULTIVATE:
        if not (cultivate.extra_draws(table, estate) or cultivate.purchases(table, estate)):
            return "There is no flower that you could buy."
    elif row == AUTOMATE:
        if not improvements.automations(table, estate):
            return "Both your Automation Tracks are finished."
    elif row == CONSTRUCT:
        if len(estate.built) == ALL_FEATURES:
            return "You have built all your Garden Features."
        if None not in estate.features:
            return "Your garden has no empty site for a feature. Develop it first."
    elif row == CONTRACT:
        if len(estate.contracts[0]) >= SLOT_SIZE:
            return "Your top Contract slot is full."
        if not table.display:
            return "No Contracts are left."
    elif row == DEVELOP:
        if not improvements.developments(table, estate):
            return "You can add neither a Garden Board nor a Greenhouse."
    elif row == HIRE and estate.hired == JOB_FAIR:
        return "Your Job Fair is empty."
    return ""


@decision("action")
def actions_to_take(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    if estate.row == PRESENT:
        return presentations(table, estate) or [END]
    moves = [] if hindrance(table, estate, estate.row) else [ACT[estate.row]]
    board, fee = table.boards[estate.seat], COPY_FEES[table.round]
    if estate.gardeners:
        moves += [
            copy
            for row, copy in COPY.items()
            if board.get(row, estate.seat) != estate.seat
            and not hindrance(table, estate, row, fee=fee)
        ]
    return moves + research_moves(table, estate)


@effect("act")
def act(table: Table, estate: Estate, row: str, repeat: bool = False) -> None:
    estate.pop()
    due = cost(table, estate, row, repeat)
    estate.gardeners -= due.gardeners
    gains.pay(estate, due.coins)
    estate.push(Step("close", row, 1 + repeat))
    if row == HIRE:
        improvements.hire(table, estate)
    else:
        estate.push(FIRST_STEPS[row])


@effect("copy")
def copy(table: Table, estate: Estate, row: str) -> None:
    fee = COPY_FEES[table.round]
    gains.pay(estate, fee)
    estate.copy_fee = (table.boards[estate.seat][row], fee)
    act(table, estate, row)


@effect("repeat")
def repeat_action(table: Table, estate: Estate, row: str) -> None:
    act(table, estate, row, repeat=True)


@decision("close")
def ways_to_close(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    """The rest of a turn in which the Estate Action `what` was taken `count` times."""
    moves = [END]
    if step.count == 1 and not hindrance(table, estate, step.what, repeat=True):
        moves.append(REPEAT[step.what])
    if step.count:
        for ability in estate.abilities:
            if ability.follows == step.what and ability.can_use(table, estate):
                moves.append(move("follow-up", ability.id))
    return moves


@effect("follow-up")
def follow_up(table: Table, estate: Estate, ability_id: str) -> None:
    estate.pop()
    estate.push(CLOSE_STEP)
    gains.use_ability(table, estate, gains.active(estate, ability_id))


@effect("end")
def end_turn(table: Table, estate: Estate) -> None:
    estate.pop()
