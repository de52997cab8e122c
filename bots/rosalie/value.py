"""Rosalie's value function."""

from pathlib import Path

from bots.barring import NOTHING, Barred
from bots.rosalie.features.observer import Observer
from bots.value import Observation, ValueFunction
from games.rosalie import GAME
from games.rosalie.rules import setup
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.rules.scoring import breakdown
from games.rosalie.rules.steps import DECISIONS, play
from games.rosalie.state import RosalieState
from games.rosalie.table import Draft, Estate, Table
from games.rosalie.terms import Phase


class RosalieValue(ValueFunction[RosalieState]):
    categories = tuple(CATEGORIES)
    weights_file = Path(__file__).with_name("weights.npz")

    @classmethod
    def feature_names(cls) -> tuple[str, ...]:
        names: list[str] = []
        table = opening(GAME.new(1, 0).table, 0)
        Observer(table, 0).observe(table, names)
        return tuple(names)

    def observe(self, state: RosalieState, seat: int) -> Observation:
        table = state.table if state.round else opening(state.table, seat)
        return observation(table, seat)


def observation(table: Table, seat: int, barred: Barred = NOTHING) -> Observation:
    features, _ = Observer(table, seat, barred).observe(table)
    banked = breakdown(table, table.estates[seat]) | {"debt": 0, "leftovers": 0}
    return Observation(features, tuple(banked.values()))


def deal_in_advance(table: Table, estate: Estate) -> None:
    """Begin a draft before the Starter Contracts are dealt, with any one of them."""
    estate.draft = Draft(tuple(table.box.values.starter_contracts)[:1])
    estate.steps = setup.DRAFT_STEPS


def opening(table: Table, seat: int) -> Table:
    """The first round as a seat would begin it, taking the first of each set-up choice left."""
    table = table.copy()
    estate = table.estates[seat]
    if not estate.character:
        estate.steps = (setup.CHARACTER_STEP,)
        play(table, estate, setup.characters_left(table, estate, setup.CHARACTER_STEP)[0])
    if not estate.draft.dealt:
        deal_in_advance(table, estate)
    while estate.steps:
        step = estate.steps[-1]
        play(table, estate, DECISIONS[step.kind].choices(table, estate, step)[0])
    setup.reveal_draft(table, estate)
    table.phase, table.round, table.cycle = Phase.ROWS, 1, 1
    return table
