"""Putting flowers into a garden and taking them out."""

from collections.abc import Sequence

from engine import Event
from engine.moves import Move, move
from games.rosalie.box import Flower
from games.rosalie.garden import PLOT_NUMBERS, PLOTS
from games.rosalie.rules.decks import refill_market
from games.rosalie.rules.gains import check_milestone, gain, move_charm
from games.rosalie.rules.steps import decision, effect
from games.rosalie.table import Estate, Step, Table, replaced, without

PLANT = tuple(move("plant", plot) for plot in PLOTS)
FROM_MARKET = 1
"""The `count` of a plant step after which the Market is refilled."""


def open_plots(estate: Estate) -> Sequence[int]:
    """The empty plots. A full garden of the largest size may replace any of its flowers."""
    empty = [plot for plot, flower in enumerate(estate.garden) if not flower]
    return empty or range(len(PLOTS) if len(estate.garden) == len(PLOTS) else 0)


def has_room(estate: Estate) -> bool:
    return None in estate.garden or len(estate.garden) == len(PLOTS)


def plant(table: Table, estate: Estate, flower: Flower, plot: int) -> None:
    old = estate.garden[plot]
    if old:
        estate.boxed += (old,)
        _clear(estate, plot)
        move_charm(table, estate, -old.charm)
    estate.garden = replaced(estate.garden, plot, flower)
    gain(table, estate, flower.bonus, "bonuses", flower.name)
    move_charm(table, estate, flower.charm)
    check_milestone(table, estate)


def wither_plots(table: Table, estate: Estate, plots: Sequence[int]) -> None:
    """Flowers that wither together give back their Charm in one move."""
    flowers = [flower for plot in plots if (flower := estate.garden[plot])]
    for plot in plots:
        _clear(estate, plot)
    wither(table, estate, flowers)
    move_charm(table, estate, -sum(flower.charm for flower in flowers))


def wither(table: Table, estate: Estate, flowers: Sequence[Flower]) -> None:
    estate.withered += tuple(flowers)
    if table.log is not None:
        owner = table.who(estate.seat)
        table.log += [Event(f"{owner}'s {flower.name} withers.") for flower in flowers]


def _clear(estate: Estate, plot: int) -> None:
    flower = estate.garden[plot]
    if flower and flower in estate.harvested:
        estate.harvested = without(estate.harvested, flower)
    estate.garden = replaced(estate.garden, plot, None)


@decision("plant", automatic=True)
def plots_to_plant(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [PLANT[plot] for plot in open_plots(estate)]


@effect("plant")
def plant_in(table: Table, estate: Estate, plot: str) -> None:
    step = estate.pop()
    plant(table, estate, table.box.flowers[step.what], PLOT_NUMBERS[plot])
    if step.count == FROM_MARKET:
        refill_market(table)
