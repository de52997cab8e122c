"""The features of one seat's garden and hand. They say what cards do, and never name one."""

from functools import lru_cache
from typing import NamedTuple

from bots.pollinators.chances import CACHE_SIZE, Counts, chances, colour_counts, gaps
from bots.value import packed
from games.pollinators.cards import Cards, Pile
from games.pollinators.printed import (
    ACTION_COUNTS,
    BONUS,
    BUDGET,
    COLOURS,
    COPIES_OF_SPECIES,
    SPECIES,
    SPECIES_FOR_BONUS,
    TIMES,
)
from games.pollinators.table import CYCLES

Features = dict[str, float]
NO_CHANCES = [0.0] * len(SPECIES)


class Holdings(NamedTuple):
    """What the viewer knows of a seat."""

    annuals: Pile
    perennials: Pile
    pollinators: Pile
    hand: Pile
    """Only the cards that the viewer knows."""
    hidden: int
    to_draw: int
    sprayed: bool
    budget: int
    cycle: int
    """That of the seat's next turn. It is `CYCLES` if none is left."""


class Outlook(NamedTuple):
    features: bytes
    points: tuple[int, ...]
    """By category, were the game to end now."""
    soon: list[float]
    """By species, the chance that the seat could attract it on its next turn."""
    later: list[float]
    """The same for the turn after, from the cards that it has now."""


@lru_cache(CACHE_SIZE)
def outlook(cards: Cards, seat: Holdings) -> Outlook:
    counts = colour_counts(cards, seat.annuals + seat.perennials)
    soon, later = _timed_chances(cards, seat, counts)
    garden, points = _garden(cards, seat.annuals, seat.perennials, seat.pollinators)
    prospects = packed(_prospects(cards, seat, counts, soon, later))
    hand = _hand(cards, seat.hand if seat.cycle < CYCLES else ())
    return Outlook(garden + hand + prospects, points, soon, later)


def outlook_names(cards: Cards) -> list[str]:
    seat = Holdings((), (), (), (), 0, 0, False, BUDGET, 0)
    prospects = _prospects(cards, seat, colour_counts(cards, ()), NO_CHANCES, NO_CHANCES)
    return [*_garden_features(cards, (), (), ()), *_hand_features(cards, ()), *prospects]


def _timed_chances(cards: Cards, seat: Holdings, counts: Counts) -> list[list[float]]:
    if seat.cycle == CYCLES:
        return [NO_CHANCES, NO_CHANCES]
    found = chances(cards, counts, seat.hand, seat.hidden + seat.to_draw, seat.budget)
    soon, later = _wanted(cards, seat.pollinators, seat.cycle)
    if seat.sprayed and "restoration" not in seat.hand:
        soon = NO_CHANCES
    return [
        [chance * is_open for chance, is_open in zip(found, turn, strict=True)]
        for turn in (soon, later)
    ]


@lru_cache(CACHE_SIZE)
def _wanted(cards: Cards, pollinators: Pile, next_cycle: int) -> list[list[float]]:
    """For the next two turns, 1 for each species that is awake and has a copy elsewhere."""
    return [
        [
            cycle < CYCLES
            and species in cards.awake[TIMES[cycle % len(TIMES)]]
            and pollinators.count(species) < COPIES_OF_SPECIES
            for species in SPECIES
        ]
        for cycle in (next_cycle, next_cycle + 1)
    ]


@lru_cache(CACHE_SIZE)
def _garden(
    cards: Cards, annuals: Pile, perennials: Pile, pollinators: Pile
) -> tuple[bytes, tuple[int, ...]]:
    features = _garden_features(cards, annuals, perennials, pollinators)
    points = (
        cards.total(annuals + perennials),
        cards.total(pollinators),
        BONUS * bool(features["six colours"]),
        BONUS * bool(features["four species"]),
    )
    return packed(features), points


def _garden_features(cards: Cards, annuals: Pile, perennials: Pile, pollinators: Pile) -> Features:
    counts, lasting = colour_counts(cards, annuals + perennials), colour_counts(cards, perennials)
    colours, species = len(COLOURS) - counts.count(0), len(set(pollinators))
    fragile = sum([count == 1 and not kept for count, kept in zip(counts, lasting, strict=True)])
    reach, new_reach = _reach(cards, counts, pollinators)
    lasting_reach, lasting_new_reach = _reach(cards, lasting, pollinators)
    return {
        "annuals": len(annuals),
        "annuals' points": cards.total(annuals),
        "perennials": len(perennials),
        "perennials' points": cards.total(perennials),
        "cheapest perennial": min(map(cards.points.__getitem__, perennials), default=0),
        "perennials' colours": len(COLOURS) - lasting.count(0),
        "colours": colours,
        "five colours": colours >= 5,
        "six colours": colours == len(COLOURS),
        "pink": counts[COLOURS.index("pink")] > 0,
        "colours that hang on one annual": fragile * (colours >= 5),
        "pollinators' points": cards.total(pollinators),
        "species": min(species, SPECIES_FOR_BONUS),
        "three species": species >= SPECIES_FOR_BONUS - 1,
        "four species": species >= SPECIES_FOR_BONUS,
        "five species": species > SPECIES_FOR_BONUS,
        "reach": reach,
        "reach of new species": new_reach,
        "perennials' reach": lasting_reach,
        "perennials' reach of new species": lasting_new_reach,
    }


@lru_cache(CACHE_SIZE)
def _reach(cards: Cards, counts: Counts, pollinators: Pile) -> tuple[float, float]:
    """The points of the species to be had, and of the new ones, halved for each flower lacking."""
    every = new = 0.0
    for species, combos in zip(SPECIES, gaps(cards, counts), strict=True):
        if (copies := pollinators.count(species)) < COPIES_OF_SPECIES:
            points = cards.points[species] / 2 ** len(combos[0])
            every, new = every + points, new + points * (not copies)
    return every, new


@lru_cache(CACHE_SIZE)
def _hand(cards: Cards, hand: Pile) -> bytes:
    return packed(_hand_features(cards, hand))


def _hand_features(cards: Cards, hand: Pile) -> Features:
    points = [cards.points[card] for card in hand if card in cards.colour]
    cheap = [each for each in points if each <= BUDGET]
    return {
        "flowers in hand": len(points),
        "dear flowers in hand": len(points) - len(cheap),
        "cheap points in hand": sum(cheap),
        "dearest flower in hand": max(points, default=0),
        "most that one turn can plant": _fullest_turn(tuple(sorted(cheap))),
        "perennials in hand": sum(map(cards.perennials.__contains__, hand)),
        **{card: hand.count(card) for card in ACTION_COUNTS},
    }


@lru_cache(CACHE_SIZE)
def _fullest_turn(points: tuple[int, ...]) -> int:
    totals = {0}
    for each in points:
        totals |= {total + each for total in totals if total + each <= BUDGET}
    return max(totals)


def _prospects(
    cards: Cards, seat: Holdings, counts: Counts, soon: list[float], later: list[float]
) -> Features:
    playing = seat.cycle < CYCLES
    in_hand = tuple(filter(cards.colour.__contains__, seat.hand)) if playing else ()
    together = tuple(map(int.__add__, counts, colour_counts(cards, in_hand)))
    prizes = _prizes(cards, seat.perennials, seat.pollinators)
    soon_gain, soon_any, soon_new = _best_of(prizes, soon)
    later_gain, later_any, later_new = _best_of(prizes, later)
    one_short = len(set(seat.pollinators)) == SPECIES_FOR_BONUS - 1
    return {
        "hidden cards": seat.hidden * playing,
        "cards to draw": seat.to_draw * playing,
        "sprayed": seat.sprayed * playing,
        "extra points": (seat.budget - BUDGET) * playing,
        "colours with the hand": together.count(0) * -playing,
        "six colours with the hand": playing and all(together),
        "reach with the hand": _reach(cards, together, seat.pollinators)[0] * playing,
        "gain soon": soon_gain,
        "any species soon": soon_any,
        "new species soon": soon_new,
        "fourth species soon": soon_new * one_short,
        "gain later": later_gain,
        "any species later": later_any,
        "new species later": later_new,
        "fourth species later": later_new * one_short,
    }


@lru_cache(CACHE_SIZE)
def _prizes(cards: Cards, perennials: Pile, pollinators: Pile) -> list[tuple[float, int, bool]]:
    """Each species' points less the annuals that it takes, its index, and whether it is new."""
    cheapest = {colour: float(BUDGET) for colour in COLOURS}
    for flower in filter(cards.is_annual, cards.colour):
        cheapest[cards.colour[flower]] = min(cheapest[cards.colour[flower]], cards.points[flower])
    prizes = []
    for index, combos in enumerate(gaps(cards, colour_counts(cards, perennials))):
        species = SPECIES[index]
        spent = min(sum(cheapest[COLOURS[colour]] for colour, _ in gap) for gap in combos)
        prizes.append((max(0, cards.points[species] - spent), index, species not in pollinators))
    return sorted(prizes, reverse=True)


def _best_of(prizes: list[tuple[float, int, bool]], odds: list[float]) -> tuple[float, ...]:
    """The expected gain of the best species that comes off, and the odds of any, and a new one."""
    gain, none, no_new = 0.0, 1.0, 1.0
    for points, index, is_new in prizes:
        if chance := odds[index]:
            gain += none * chance * points
            none *= 1 - chance
            no_new *= 1 - chance * is_new
    return gain, 1 - none, 1 - no_new
