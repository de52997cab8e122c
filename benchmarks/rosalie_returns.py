"""Counts how often a turn-based game of Rosalie calls each of four players back.

Players come in random order, and each plays as the easy bot until nothing is asked of them. Every
visit counts as a return, the first included, and so does one caused by an order or plan that
lapsed. Nobody passes at the Flower Show in advance.

With orders, a player leaves the suggested care and income, "all the Contracts that I can", and
their next row. With plans, they also rehearse their next action turn before leaving, with the row
before it and the row after it. They see only what the site would show them. The median score shows
what deciding early costs.

python -m benchmarks.rosalie_returns [--games 100]
"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, median, stdev

import bots
from engine import State, plans
from games.rosalie import GAME, orders
from games.rosalie.state import RosalieState
from games.rosalie.terms import Phase

SEATS = 4
HABITS = {
    "With neither": (False, False),
    "With standing orders": (True, False),
    "With orders and plans": (True, True),
}


class Correspondence:
    """One game, with what each player has left behind. It follows these as the portal does."""

    def __init__(self, seed: int, with_orders: bool, with_plans: bool) -> None:
        self.state, self.rng = GAME.new(SEATS, seed), Random(seed)
        self.with_orders, self.with_plans = with_orders, with_plans
        self.orders: list[dict[str, str]] = [{} for _ in range(SEATS)]
        self.plans: list[list[list[plans.PlannedMove]]] = [[] for _ in range(SEATS)]
        self.counts = Counter[str]()

    def play(self) -> None:
        while waiting := self.state.to_act():
            self.counts["visits"] += 1
            self.visit(self.rng.choice(waiting))

    def visit(self, seat: int) -> None:
        self.orders[seat] = {}  # A player who is present decides in person.
        while seat in self.state.to_act():
            self.decide(self.state, seat)
            self.follow()
        if self.with_orders and self.state.can_plan(seat):
            turns = self.plan_left(seat)
            self.plans[seat] = turns if self.with_plans else []
            self.orders[seat] = self.orders_left(seat, turns[0][0].id if turns else "")

    def decide(self, state: State, seat: int) -> list[str]:
        """Make the bot's next moves, as far as a barrier, and return their ids."""
        barriers, made = state.barriers, []
        for move in bots.plan(GAME.name, "easy", state, seat, self.rng.getrandbits(64)):
            if state.barriers != barriers or move not in state.legal_moves(seat):
                break
            state.apply(seat, move)
            made.append(move.id)
        return made

    def orders_left(self, seat: int, next_move: str) -> dict[str, str]:
        """The order of each kind that this player would leave now."""
        table = self.state.table
        offered = [offer.id.split() for offer in orders.offers(table, table.estates[seat])]
        return {
            kind: " ".join([kind, *terms])
            for kind, *terms in offered
            if kind in ("care", "income") or terms[-1] == "all" or next_move == f"row {terms[-1]}"
        }

    def plan_left(self, seat: int) -> list[list[plans.PlannedMove]]:
        """The next action turn, and the choices of row on either side of it."""
        state: RosalieState = self.state.rehearsal(seat)
        moves, turns_left = [], int(self.with_plans)
        while state.table.phase is Phase.ROWS or (
            state.table.phase is Phase.ACTIONS and turns_left
        ):
            turns_left -= state.table.phase is Phase.ACTIONS
            turn = state.turn
            while state.turn == turn and seat in state.to_act():
                moves += self.decide(state, seat)
            if state.can_plan(seat):
                state = state.rehearsal(seat)
        return plans.rehearse(self.state, seat, moves).turns

    def follow(self) -> None:
        while any(self.follow_plan(seat) or self.follow_orders(seat) for seat in range(SEATS)):
            pass

    def follow_plan(self, seat: int) -> bool:
        if not self.plans[seat] or seat not in self.state.to_act():
            return False
        turn = self.plans[seat].pop(0)
        self.counts["due"] += 1
        fault = plans.turn_fault(self.state, seat, turn)
        for planned in turn:
            if fault := fault or plans.move_fault(self.state, seat, planned):
                self.plans[seat] = []
                self.counts["lapsed"] += 1
                break
            self.state.apply(seat, planned.id)
        return True

    def follow_orders(self, seat: int) -> bool:
        """Carry out one step of one order, if any has something to do."""
        for kind, order in list(self.orders[seat].items()):
            step = self.state.follow(seat, order)
            if step.over:
                del self.orders[seat][kind]
            if step.move:
                self.state.apply(seat, step.move)
                return True
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    count = parser.parse_args().games
    for label, habits in HABITS.items():
        games = [Correspondence(seed, *habits) for seed in range(count)]
        for game in games:
            game.play()
        returns = [game.counts["visits"] / SEATS for game in games]
        margin = 1.96 * stdev(returns) / count**0.5
        results = filter(None, [game.state.result() for game in games])
        score = median(score for result in results for score in result.scores)
        totals = sum((game.counts for game in games), Counter[str]())
        lapses = f", {totals['lapsed'] / totals['due']:.0%} of plans lapse" if totals["due"] else ""
        print(
            f"{label}: {mean(returns):.1f} ± {margin:.1f} returns per player, "
            f"median score {score:.0f}{lapses}"
        )


if __name__ == "__main__":
    main()
