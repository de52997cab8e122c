"""Care: what the garden needs, and the robots, Gardeners and tools that there are to give it."""

from typing import NamedTuple

from bots.rosalie.features import abilities
from bots.rosalie.features.flowers import Crop
from bots.rosalie.features.moment import CARE, INCOME, Moment
from bots.value import packed
from games.rosalie.rules import care
from games.rosalie.rules.care_advice import all_robots_at_work
from games.rosalie.rules.income import wage
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    BIG,
    ELECTRICITY,
    POWER_NEEDED,
    SHOVEL,
    SMALL,
    STARTING_GARDENERS,
)


class Upkeep(NamedTuple):
    care_due: int
    """What robots and free care leave to Gardeners and Shovels."""
    gardener_care: int
    idle_robots: int
    power_left: int
    """Of the Electricity Supply, after the Big Robots. Below 0, they use up tokens."""
    features: dict[str, float]
    packed: bytes


def upkeep_of(table: Table, estate: Estate) -> Upkeep:
    working, left = all_robots_at_work(table, estate)
    tracks, supply = table.box.values.automation, care.electricity_supply(table, estate)
    power_left = supply - POWER_NEEDED * [size for size, _ in working].count(BIG)
    due = sum(left) - care.free_care(estate)
    next_big = [space - estate.big_track for space in tracks.big_robots if space > estate.big_track]
    features: dict[str, float] = {
        "care left by robots": due,
        "Small Robots": estate.small_robots,
        "their care": estate.small_robots * care.robot_care(table, estate, SMALL),
        "Small Robot steps left": tracks.small_length - estate.small_track,
        "Big Robots": estate.big_robots,
        "the Big Robots' care": estate.big_robots * care.robot_care(table, estate, BIG),
        "Big Robot steps": estate.big_track,
        "a Big Robot is one step away": 1 in next_big,
        "robots multiplied": estate.small_robots * estate.big_robots,
        "Electricity Supply": supply,
        "supply lacking": max(0, POWER_NEEDED * estate.big_robots - supply),
    }
    idle = estate.robots - len(working)
    return Upkeep(due, care.gardener_care(estate), idle, power_left, features, packed(features))


def describe_staff(
    estate: Estate, now: Moment, upkeep: Upkeep, crop: Crop, powers: abilities.Powers
) -> dict[str, float]:
    """Gardeners, Shovels and Electricity, against the care that is due."""
    shovels, electricity = estate.stock[SHOVEL], estate.stock[ELECTRICITY]
    ready, each, turns = estate.gardeners + estate.recruits, upkeep.gardener_care, now.turns
    due = max(0, upkeep.care_due) * (now.next == CARE)
    spare = ready * each + shovels - due
    hands = max(0, min(ready, spare // each))
    idle = max(0, ready + due // -each)
    short = max(0, -spare)
    if now.next == CARE:
        lamps = POWER_NEEDED * len(estate.greenhouses) * (now.round % 2 == 0)
        electricity += min(0, upkeep.power_left - lamps)
    later_due = upkeep.care_due + crop.features["seedlings' care"]
    later_hands = STARTING_GARDENERS + estate.hired - later_due / each
    return {
        "Gardeners ready": estate.gardeners * (turns > 0),
        "Gardeners hired": estate.hired,
        "wages": wage(estate),
        "care to spare": min(9, max(0, spare)) * (turns > 0),
        "care short": short * (turns > 0),
        "care is short": short > 0 and turns > 0,
        "flowers that will wither": -(short // -3) * (turns == 0),
        "a Gardener to spare": min(hands, 1, turns),
        "Gardeners to spare, one a turn": min(hands, turns),
        "Gardeners to spare, two a turn": min(hands, 2 * turns),
        "idle workers": (idle + upkeep.idle_robots) * (now.next <= INCOME),
        "later Gardeners to spare": later_hands,
        "later Gardeners lacking": min(0, later_hands) * (now.later_rounds > 0),
        "later turns with a Gardener": max(0, min(5, later_hands)) * now.later_rounds,
        "Shovels": min(10, shovels),
        "Shovels left": min(10, shovels, max(0, spare)),
        "Electricity left": max(0, min(10, electricity)),
        "Electricity short": max(0, -electricity),
        "abilities unused": (powers.once_a_round - len(estate.used)) * (turns > 0),
    }
