"""The searches that follow the Action Phase: care, Contracts, the Flower Show and income."""

from bots.rosalie import options
from bots.rosalie.course import moved_on
from bots.rosalie.search import Line, Search
from games.rosalie.rules.flower_show import SELL
from games.rosalie.rules.scoring import breakdown
from games.rosalie.rules.steps import DONE
from games.rosalie.terms import LAST_ROUND, Phase


def best_answer(search: Search, width: int) -> Line:
    """The best way through the decision at hand, and through those that it brings."""
    root, step = search.root, search.step(search.root)
    if step == "contracts":
        return _completions(search, width)
    if step == "round-end":
        return _round_end(search, root)
    if step == "income" and root.table.round == LAST_ROUND:
        return max(search.answers(root), key=lambda line: _final_score(search, line))
    return search.best(search.answers(root))


def checked_answer(search: Search, width: int) -> Line:
    """As `best_answer`, but a sale in the last round is for whichever of VP and Coins scores more.

    The network often misses that Coins would just clear a Debt, and so little of the game is left
    that both ways can be played to its end.
    """
    best = best_answer(search, width)
    sale = next((move for move in best.moves if move.kind == "sell"), None)
    if sale is None or search.root.table.round < LAST_ROUND:
        return best
    to_buyer = set(SELL[str(sale.args[0])])
    ways = [line for line in search.answers(search.root) if to_buyer.intersection(line.moves)]
    return max(ways, key=lambda line: _played_out(search, line))


def _played_out(search: Search, line: Line) -> int:
    """The seat's final score, from a line that follows the last Action Phase."""
    seat = search.seat
    while (table := moved_on(line.table, seat)).phase is not Phase.OVER:
        line = checked_answer(Search(search.value, table, seat, search.barred), width=1)
    return sum(breakdown(table, table.estates[seat]).values())


def _completions(search: Search, width: int) -> Line:
    """A beam search over runs of completions, each valued as if it stopped there."""
    growing, runs = [search.root], [search.played(search.root, (DONE,))]
    while growing:
        stops = {}
        for line in growing:
            choices = options.completions(line.table, search.estate(line))
            for longer in search.outcomes(line, choices):
                stop = search.played(longer, (DONE,)) if search.step(longer) else longer
                stops[stop.moves] = stop, longer
        best = search.ranked([stop for stop, _ in stops.values()])[:width]
        runs += best
        growing = [longer for stop in best if search.step(longer := stops[stop.moves][1])]
    return search.best(runs)


def _round_end(search: Search, line: Line) -> Line:
    ending = search.best(search.answers(line)).moves[len(line.moves) :]
    repayments = search.allowed(options.repayments(line.table, search.estate(line)))
    repaid = [search.played(line, repayment) for repayment in repayments]
    return search.best([search.played(r, ending) if search.step(r) else r for r in repaid])


def _final_score(search: Search, line: Line) -> int:
    """Exact but for the last event, which no income affects."""
    if search.step(line):
        line = search.answers(line)[0]
    return sum(breakdown(line.table, search.estate(line)).values())
