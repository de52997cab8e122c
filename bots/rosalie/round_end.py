"""The searches that follow the Action Phase: care, Contracts, the Flower Show and income."""

from bots.rosalie import options
from bots.rosalie.search import Line, Search
from games.rosalie.rules.scoring import breakdown
from games.rosalie.rules.steps import DONE
from games.rosalie.terms import LAST_ROUND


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
