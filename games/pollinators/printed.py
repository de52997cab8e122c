"""The numbers that the rulebook prints. No edition changes them."""

from typing import Literal, TypeAlias, get_args

Colour: TypeAlias = Literal["pink", "red", "yellow", "green", "blue", "purple"]
Life: TypeAlias = Literal["annual", "perennial"]
Time: TypeAlias = Literal["day", "night"]

COLOURS: tuple[Colour, ...] = get_args(Colour)
TIMES: tuple[Time, ...] = get_args(Time)

ROUNDS = 4
HAND_SIZE = 6
BUDGET = 4
PERENNIAL_LIMIT = 3
BONUS = 10
SPECIES_FOR_BONUS = 4

SPECIES = ("bee", "butterfly", "bird", "beetle", "moth", "bat")
COPIES_OF_SPECIES = 2
BEE_FLOWERS = 3

FLOWER_COUNTS: dict[Life, dict[Colour, int]] = {
    "annual": {"pink": 0, "red": 12, "yellow": 8, "green": 6, "blue": 6, "purple": 6},
    "perennial": {"pink": 5, "red": 4, "yellow": 2, "green": 3, "blue": 3, "purple": 3},
}
ACTION_COUNTS = {
    "fertilizer": 4,
    "compost": 4,
    "heat-wave": 2,
    "cold-front": 2,
    "pesticides": 2,
    "restoration": 2,
}
