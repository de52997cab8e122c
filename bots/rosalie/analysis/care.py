"""The care warning. Its ways out are found by trying moves, so it names no ability in its code."""

from collections.abc import Iterator

from bots.analysis.reasons import in_order, lowered
from bots.rosalie.analysis.lines import at_action, tried
from bots.rosalie.analysis.words import phrases
from bots.rosalie.gathering import trade_for
from bots.rosalie.options import Option, options
from bots.rosalie.search import RESTS
from games.rosalie.rules import actions, rounds
from games.rosalie.rules.care import care_costs
from games.rosalie.rules.care_advice import care_available, suggested_plan
from games.rosalie.rules.care_phase import CARE_STEP
from games.rosalie.rules.gains import active
from games.rosalie.rules.scoring import WITHERED_VP
from games.rosalie.table import Estate, Table
from games.rosalie.terms import AUTOMATE, CONSTRUCT, ELECTRICITY, HIRE, PRESENT, SHOVEL, Phase
from games.rosalie.words.names import listed

USEFUL_ROWS = (AUTOMATE, CONSTRUCT, HIRE)
FREE, ACTIONS = ("use", "supplies"), ("act", "copy", "repeat")
DEEPEST = 2
"""How many further questions of a move are followed."""
MOST_WAYS = 3


def warning(table: Table, seat: int) -> str:
    estate = table.estates[seat]
    if table.phase not in (Phase.ROWS, Phase.ACTIONS) and CARE_STEP not in estate.steps:
        return ""
    if short := _short(table, estate):
        ways = _ways_out(table, seat, short) or "No move that you have now adds care."
        return f"Your flowers are {short} care short: {_withering(table, estate)}. {ways}"
    tired = estate.copy()
    tired.gardeners -= 1
    has_action = table.phase is Phase.ROWS or actions.ACTION_STEP in estate.steps
    if not (has_action and estate.gardeners and _short(table, tired)):
        return ""
    tight = f"Your flowers need every Gardener. With one fewer, {_withering(table, tired)}."
    ways = _ways_out(table, seat, short=0)
    return " ".join(filter(None, [tight, "Research takes no Gardener.", ways]))


def _short(table: Table, estate: Estate) -> int:
    return max(0, _need(table, estate))


def _need(table: Table, estate: Estate) -> int:
    """The care that is lacking. It is negative if there is some to spare."""
    return sum(care_costs(estate)) - care_available(table, estate)


def _withering(table: Table, estate: Estate) -> str:
    lost = [estate.garden[plot] for plot in suggested_plan(table, estate).given_up]
    names = [flower.name for flower in lost if flower]
    return f"{listed(names)} would wither, for {WITHERED_VP * len(names)} VP"


def _ways_out(table: Table, seat: int, short: int) -> str:
    """The moves that add most care. Free Actions come before those that take the turn's action."""
    need = _need(table, table.estates[seat])
    ways: dict[str, int] = {}
    for start, opening in _openings(table, seat):
        left, moves = _most_care(start, seat, opening, DEEPEST)
        if left < need:
            ways.setdefault(_in_words(start, seat, moves), need - left)
    best = sorted(ways, key=lambda way: -min(ways[way], short or ways[way]))[:MOST_WAYS]
    said = [f"{way} (+{ways[way]} care)" for way in best]
    return f"You can {'; or '.join(said)}." if said else ""


def _openings(table: Table, seat: int) -> Iterator[tuple[Table, Option]]:
    """Each move that might add care, with the table on which it is legal."""
    starts = [table]
    if table.phase is Phase.ROWS:
        rows = [row for row in actions.open_rows(table.boards[seat]) if row != PRESENT]
        rows = [row for row in rows if row in USEFUL_ROWS] or rows[:1]
        starts = [at_action(tried(table, seat, [actions.PICK[row]]), seat) for row in rows]
    legal = rounds.moves_of(starts[0], starts[0].estates[seat])
    yield from [(starts[0], (move,)) for move in legal if move.kind in FREE]
    for good in (SHOVEL, ELECTRICITY):
        if trade := trade_for(table.estates[seat].stock, good):
            yield table, (trade,)
    for move in legal:
        if move.kind == "collect":
            bonus = table.box.values.research[move.args[0] - 1]
            if not {SHOVEL, ELECTRICITY, "resource", "automation"}.isdisjoint(bonus):
                yield starts[0], (move,)
    for start in starts:
        for move in rounds.moves_of(start, start.estates[seat]):
            if move.kind in ACTIONS and move.args[0] in USEFUL_ROWS:
                yield start, (move,)


def _most_care(table: Table, seat: int, moves: Option, depth: int) -> tuple[int, Option]:
    """The care still lacking after these moves and the best answers to what they ask."""
    after = tried(table, seat, moves)
    estate = after.estates[seat]
    asked = estate.steps[-1:]
    if not (depth and asked) or asked[0].kind in RESTS or asked == table.estates[seat].steps[-1:]:
        return _need(after, estate), moves
    outcomes = [_most_care(table, seat, moves + each, depth - 1) for each in options(after, estate)]
    return min(outcomes, key=lambda outcome: outcome[0])


def _in_words(table: Table, seat: int, moves: Option) -> str:
    said = phrases(table, seat, moves, brief=False)
    if moves[0].kind == "use":
        text = active(table.estates[seat], moves[0].args[0]).text
        said[0] += f" to {lowered(text.rpartition(': ')[2]).rstrip('.')}"
    return lowered(in_order(said))
