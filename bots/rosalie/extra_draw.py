"""Whether to pay for Cultivate's extra draw, by its expected value."""

from collections.abc import Sequence
from itertools import combinations, product
from statistics import fmean

from bots.barring import Barred
from bots.rosalie.options import purchase
from bots.rosalie.search import Line, Search, after
from bots.rosalie.value import RosalieValue
from engine import Move
from games.rosalie.rules import cultivate
from games.rosalie.table import Table
from games.rosalie.terms import BASIC, HYBRID

CARDS_TRIED = 8
"""Of each deck. They are the top cards of a sample, and so a fair pick of those unseen."""
MARGIN = 1.0
"""In VP. The best of several estimates tends to be too high, so a draw must win by this much."""


def with_extra_draw(
    value: RosalieValue, table: Table, seat: int, barred: Barred, moves: Sequence[Move]
) -> Sequence[Move]:
    """A turn's moves, cut short by an extra draw if that beats its first purchase."""
    for made, move in enumerate(moves):
        if table.estates[seat].steps[-1] == cultivate.BUY_STEP:
            draw = best_draw(Search(value, table, seat, barred), table)
            return [*moves[:made], draw] if draw else moves
        table = after(table, seat, [move])
    return moves


def best_draw(search: Search, table: Table) -> Move | None:
    """`table` is the search's root, with its decks."""
    legal = cultivate.extra_draws(table, search.estate(search.root))
    draws = [draw for draw in legal if len(draw.args) == 2 and draw not in search.barred]
    if not draws:
        return None
    bought = search.best(search.valued(search.answers(search.root)))
    paid = search.played(search.root, (draws[0],))
    fallback = search.best(search.valued(search.answers(paid))).value
    worths = {deck: _worths(search, paid, table, deck, fallback) for deck in (BASIC, HYBRID)}

    def expected(draw: Move) -> float:
        one, other = (worths[deck] for deck in draw.args)
        pairs = list(combinations(one, 2) if one is other else product(one, other))
        return fmean(map(max, pairs)) if pairs else fallback

    best = max(draws, key=expected)
    return best if expected(best) > bought.value + MARGIN else None


def _worths(search: Search, paid: Line, table: Table, deck: str, fallback: float) -> list[float]:
    """For some cards of a deck, the value of the best purchase with that card on offer."""
    cards, lines = table.decks[deck].cards[-CARDS_TRIED:], []
    for card in cards:
        drawn = Line((), after(paid.table, search.seat, ()))
        estate, flower = search.estate(drawn), table.box.flowers[card]
        estate.drawn = (flower,)
        if option := purchase(drawn.table, estate, flower):
            lines += search.outcomes(drawn, [option])
    worths = [max(fallback, line.value) for line in search.valued(lines)]
    return worths + [fallback] * (len(cards) - len(worths))
