"""The search of one turn of the Action Phase."""

from collections.abc import Callable, Sequence
from itertools import combinations

from bots.rosalie import options
from bots.rosalie.options import Option
from bots.rosalie.search import Line, Search, after
from games.rosalie.rules import actions
from games.rosalie.rules.steps import SKIP
from games.rosalie.table import Estate, Table
from games.rosalie.terms import PRESENT, Phase

ACTIONS = frozenset({"act", "copy", "research", "collect", "present"})
SAMENESS = 2.0
"""The handicap of a line, in VP, for each better one that takes the same action."""
MOST_EXTRAS = 12
BONUSES_PAIRED = 3
SPARE_ROWS = ("hire", "automate", "develop", "contract", "construct", "cultivate")
"""From the row that is least often missed."""


def best_turns(
    search: Search, width: int, count: int = 1, rows: Sequence[str] | None = None
) -> list[Line]:
    """The best ways to play or finish the turn, best first. They begin with a row if none is set.

    The best `width` actions are tried with a repeat, and the best `count` turns with Free Actions.
    `rows` limits the open rows that are tried.
    """
    step = search.step(search.root)
    if step in ("row", "action"):
        lines = _actions(search, rows)
    else:
        lines = [search.root] if step == "close" else search.answers(search.root)
    growing = lines
    while growing := _varied(search, [line for line in growing if _may_go_on(search, line)], width):
        growing = [
            longer
            for line in growing
            for longer in _branches(search, line, options.sequels(line.table, search.estate(line)))
        ]
        lines = lines + growing
    best = [_improved(search, line, options.extras) for line in _varied(search, lines, count)]
    return [_closed(search, line) for line in search.ranked(best)]


def action_of(line: Line) -> str:
    """What kind of turn it is: the row whose action it takes, "research" or "collect"."""
    for move in line.moves:
        if move.kind in ACTIONS:
            return str(move.args[0]) if move.kind in ("act", "copy") else move.kind
    return ""


def _actions(search: Search, rows: Sequence[str] | None) -> list[Line]:
    """Every first action, after the abilities that are worth using beforehand."""
    table, seat = after(search.root.table, search.seat, ()), search.seat
    estate = table.estates[seat]
    if table.phase is Phase.ROWS:
        table.phase, table.queue = Phase.ACTIONS, ()
        estate.steps, estate.row = (actions.ACTION_STEP,), ""
    start = _improved(search, Line((), table), options.abilities_to_use)
    if estate.row:
        starts, spare = {estate.row: start}, estate.row
    else:
        rows = rows or actions.open_rows(table.boards[seat])
        starts = {row: _in_row(start, seat, row) for row in rows}
        spare = _spare_row(table, estate, rows)
    lines = []
    for row, line in starts.items():
        own = search.estate(line)
        lines += _branches(search, line, options.row_actions(line.table, own, row))
        if row == spare != PRESENT:
            lines += _branches(search, line, options.other_actions(line.table, own))
            lines += _collections(search, line)
    return lines or search.answers(starts[spare])


def _in_row(line: Line, seat: int, row: str) -> Line:
    table = after(line.table, seat, ())
    table.estates[seat].row = row
    actions.place_token(table, seat, row)
    return Line((actions.PICK[row], *line.moves), table)


def _spare_row(table: Table, estate: Estate, rows: Sequence[str]) -> str:
    """The row for Research or Copy. With few players the board comes back, so keep the good."""
    open_rows = [row for row in SPARE_ROWS if row in rows]
    if len(table.estates) > 2:
        return open_rows[-1]
    return next((row for row in open_rows if actions.dead_end(table, estate, row)), open_rows[0])


def _branches(search: Search, line: Line, choices: Sequence[Option]) -> list[Line]:
    """Each choice with each of its first answers, such as which flower. The rest is greedy."""
    found = []
    for choice in search.allowed(choices):
        begun = search.played(line, choice)
        if search.step(begun) in ("", "close"):
            found.append(begun)
            continue
        answers = options.options(begun.table, search.estate(begun))
        found += search.outcomes(begun, answers)
    return found


def _collections(search: Search, line: Line) -> list[Line]:
    """Pairs of the Research bonuses that are best alone."""
    bonuses = options.research_bonuses(line.table, search.estate(line))
    singles = search.outcomes(line, list(zip(bonuses)))
    if len(singles) < 2:
        return [search.played(s, (SKIP,)) if search.step(s) == "collect" else s for s in singles]
    if len(singles) > 2:
        singles = sorted(search.valued(singles), key=lambda single: -single.value)[:BONUSES_PAIRED]
    return [
        search.settled(search.played(first, (second.moves[len(line.moves)],)))
        for first, second in combinations(singles, 2)
    ]


def _may_go_on(search: Search, line: Line) -> bool:
    """Whether a repeat or a follow-up might come next."""
    estate = search.estate(line)
    if not estate.steps or not estate.steps[-1].count:
        return False
    row = estate.steps[-1].what
    if row in [ability.follows for ability in estate.abilities]:
        return True
    staff = actions.cost(line.table, estate, row, repeat=True).gardeners
    return estate.steps[-1].count == 1 and estate.gardeners >= staff


def _improved(search: Search, line: Line, offers: Callable[[Table, Estate], list[Option]]) -> Line:
    """With Free Actions added for as long as one helps."""
    for _ in range(MOST_EXTRAS):
        choices = offers(line.table, search.estate(line)) if search.step(line) else []
        best = search.best([line, *search.outcomes(line, choices)])
        if best is line:
            break
        line = best
    return line


def _closed(search: Search, line: Line) -> Line:
    if not search.step(line):
        return line
    ended = search.played(line, (actions.END,))
    return Line(ended.moves, ended.table, line.value, is_valued=True)


def _varied(search: Search, lines: Sequence[Line], count: int) -> list[Line]:
    """The best lines, with a handicap for each better one that takes the same action."""
    taken: dict[str, int] = {}
    ranked = []
    for line in search.ranked(lines):
        action = action_of(line)
        taken[action] = taken.get(action, -1) + 1
        ranked.append((line.value - SAMENESS * taken[action], line))
    ranked.sort(key=lambda pair: -pair[0])
    return [line for _, line in ranked[:count]]
