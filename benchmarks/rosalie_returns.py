"""Counts how often a turn-based game of Rosalie calls each of four players back.

Players come in random order, and each plays as the easy bot until nothing is asked of them.
With orders, they leave the next row and the suggested care and income, but never pass in
advance. Every visit counts as a return, the first included.

python -m benchmarks.rosalie_returns [--games 100]
"""

import argparse
from random import Random
from statistics import mean, stdev

from bots.rosalie import easy, wishes
from games.rosalie import GAME, orders
from games.rosalie.state import RosalieState

SEATS = 4


def orders_left(state: RosalieState, seat: int) -> dict[str, str]:
    """The order of each kind that this player would leave now."""
    table, estate = state.table, state.table.estates[seat]
    offered = [offer.id for offer in orders.offers(table, estate)]
    left = {order.split()[0]: order for order in offered}
    if rows := [order for order in offered if order.startswith("row")]:
        left["row"] = max(rows, key=lambda row: wishes.action_worth(table, estate, row.split()[-1]))
    left.pop("pass", None)
    return left


def follow(state: RosalieState, standing: list[dict[str, str]]) -> bool:
    """Carry out one step of one order, if any has something to do."""
    for seat, own in enumerate(standing):
        for kind, order in list(own.items()):
            step = state.follow(seat, order)
            if step.over:
                del own[kind]
            if step.move:
                state.apply(seat, step.move)
                return True
    return False


def returns_per_player(seed: int, with_orders: bool) -> float:
    state, rng = GAME.new(SEATS, seed), Random(seed)
    standing: list[dict[str, str]] = [{} for _ in range(SEATS)]
    visits = 0
    while waiting := state.to_act():
        seat = rng.choice(waiting)
        visits += 1
        while seat in state.to_act():
            state.apply(seat, easy.choose(state, seat, rng))
            if with_orders:
                standing[seat] |= orders_left(state, seat)
                while follow(state, standing):
                    pass
    return visits / SEATS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    for label, with_orders in (("Without standing orders", False), ("With standing orders", True)):
        returns = [returns_per_player(seed, with_orders) for seed in range(games)]
        margin = 1.96 * stdev(returns) / games**0.5
        print(f"{label}: {mean(returns):.1f} ± {margin:.1f} returns per player")


if __name__ == "__main__":
    main()
