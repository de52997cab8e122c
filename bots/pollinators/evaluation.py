"""What a searching bot looks at when a turn of Pollinators ends."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from operator import mul
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bots.evaluation import Evaluation
from engine import Move
from games.pollinators.cards import Cards, Pile
from games.pollinators.garden import Garden
from games.pollinators.printed import (
    ACTION_COUNTS,
    BONUS,
    BUDGET,
    COLOURS,
    SPECIES,
    SPECIES_FOR_BONUS,
    TIMES,
    Colour,
    Time,
)
from games.pollinators.state import PollinatorsState
from games.pollinators.table import CYCLES
from games.pollinators.turn import END

TYPICAL_ANNUAL = 2
TYPICAL_TURN = 7
TWICE_THE_THREAT = 8
"""A rival this many points ahead of another matters twice as much."""
REMEMBERED = 4096


class Outlook(NamedTuple):
    """A garden's features. All but the first five are 0 once its owner has no turn to come."""

    score: float
    exposed_points: float
    """Of the pollinators that can be stolen."""
    flower_bonus: float
    fragile_colours: float
    """With the bonus, the colours that one annual holds."""
    pollinator_bonus: float
    playing: float = 0
    five_colours: float = 0
    four_colours: float = 0
    pink: float = 0
    three_species: float = 0
    species: float = 0
    annuals: float = 0
    perennials: float = 0
    perennial_points: float = 0
    perennial_reach: float = 0
    """How far perennials go towards the combos of species not yet held."""
    gain_ready: float = 0
    """What the best pollinator of the next turn would bring, if its combo is complete."""
    gain_one_short: float = 0
    gain_two_short: float = 0
    later_gain_ready: float = 0
    later_gain_one_short: float = 0
    sprayed: float = 0
    sprayed_gain: float = 0
    extra_points: float = 0


HAND = ("cards", "points", "dear_flowers", "new_colours", "sixth_colour", "gain", *ACTION_COUNTS)

Sight: TypeAlias = tuple[Pile, Pile, Pile, bool, int, Time | None]
"""All that an outlook depends on: a garden's public fields, and when its next turn falls."""


class PollinatorsEvaluation(Evaluation[PollinatorsState]):
    names = (
        "constant",
        "turns_to_come",
        *Outlook._fields,
        *(f"hand_{name}" for name in HAND),
        *(f"rivals_{name}" for name in Outlook._fields),
    )
    stages = 5
    first_guess = {"score": 1, "rivals_score": -1}
    weights_file = Path(__file__).with_name("weights.json")

    def value(self, state: PollinatorsState, seat: int) -> float:
        """Exact on the game's last turn, when no rival's turn can take anything away."""
        if _ending_turn(state, seat) < CYCLES * state.seats - 1:
            return super().value(state, seat)
        scores = [garden.score(state.cards) for garden in state.gardens]
        return scores.pop(seat) - sum(map(mul, _threats(scores), scores))

    def features(self, state: PollinatorsState, seat: int) -> Sequence[float]:
        cards, centre, turn = state.cards, state.centre, _ending_turn(state, seat)
        times, cycles = _next_turns(state.seats, state.start, turn)
        sights = [
            (g.annuals, g.perennials, g.pollinators, g.sprayed, g.extra_points, time)
            for g, time in zip(state.gardens, times, strict=True)
        ]
        own = sights.pop(seat)
        return (
            1,
            state.turns_to_come(seat),
            *_outlook(cards, centre, own),
            *_hand(cards, state.gardens[seat].hand, own),
            *_rivals_outlook(cards, centre, cycles[:seat] + cycles[seat + 1 :], *sights),
        )

    def stage(self, state: PollinatorsState, seat: int) -> int:
        return max(0, self.stages - 1 - state.turns_to_come(seat))

    def key(self, state: PollinatorsState, seat: int) -> Hashable:
        own = state.gardens[seat]
        laid_out = [(each.annuals, each.pollinators, each.sprayed) for each in state.gardens]
        return (state.step, state.points_left, own.hand, own.perennials, *laid_out)

    def candidates(self, state: PollinatorsState, seat: int) -> Sequence[Move]:
        """Action cards wait for the seat's own turn while it has one. No annual is wasted."""
        if seat != state.active and state.turns_to_come(seat):
            return []
        fewest: dict[str, int] = {}
        moves = []
        for move in state.legal_moves(seat):
            if move.kind in ("attract", "steal"):
                size = len(move.args)
                if size > fewest.setdefault(move.args[0], size):
                    continue
            moves.append(move)
        return moves

    def closes(self, move: Move) -> bool:
        return move is END


def _ending_turn(state: PollinatorsState, seat: int) -> int:
    """The seat's own turn is valued as over, but a rival's as still to be played."""
    return state.turn if seat == state.active else state.turn - 1


@lru_cache(REMEMBERED)
def _next_turns(
    seats: int, start: int, turn: int
) -> tuple[tuple[Time | None, ...], tuple[int, ...]]:
    """By seat, the time of day and the cycle of its next turn."""
    cycle, position = divmod(turn, seats)
    cycles = tuple(cycle + ((seat - start) % seats <= position) for seat in range(seats))
    return tuple(TIMES[each % len(TIMES)] if each < CYCLES else None for each in cycles), cycles


@lru_cache(REMEMBERED)
def _rivals_outlook(
    cards: Cards, centre: Pile, cycles: tuple[int, ...], *sights: Sight
) -> tuple[float, ...]:
    outlooks = [_outlook(cards, centre, sight) for sight in sights]
    shares = _threats([o.score - TYPICAL_TURN * n for o, n in zip(outlooks, cycles, strict=True)])
    return tuple([sum(map(mul, shares, column)) for column in zip(*outlooks, strict=True)])


def _threats(scores: Sequence[float]) -> list[float]:
    """How much each rival matters. It takes being ahead of all to win, so leaders matter most."""
    weights = [2 ** (score / TWICE_THE_THREAT) for score in scores]
    return [weight / sum(weights) for weight in weights]


@lru_cache(REMEMBERED)
def _outlook(cards: Cards, centre: Pile, sight: Sight) -> Outlook:
    annuals, perennials, pollinators, sprayed, extra_points, time = sight
    growing, lasting = _colours(cards, annuals + perennials), _colours(cards, perennials)
    colours, species = sum(map(bool, growing.values())), len(set(pollinators))
    flower_bonus, pollinator_bonus = colours == len(COLOURS), species >= SPECIES_FOR_BONUS
    settled = (
        cards.total(annuals + perennials + pollinators) + BONUS * (flower_bonus + pollinator_bonus),
        cards.total(each for each in pollinators if each not in centre),
        flower_bonus,
        flower_bonus and sum(growing[each] == 1 and not lasting[each] for each in COLOURS),
        pollinator_bonus,
    )
    if time is None:
        return Outlook(*settled)
    soon, later = _gains(cards, sight, growing)
    covered = _shortfalls(cards, tuple(lasting.values()))
    return Outlook(
        *settled,
        playing=1,
        five_colours=colours == 5,
        four_colours=colours == 4,
        pink=growing["pink"] > 0,
        three_species=species == SPECIES_FOR_BONUS - 1,
        species=min(species, SPECIES_FOR_BONUS),
        annuals=len(annuals),
        perennials=len(perennials),
        perennial_points=cards.total(perennials),
        perennial_reach=sum(0.5 ** covered[each] for each in SPECIES if each not in pollinators),
        gain_ready=soon[0],
        gain_one_short=soon[1],
        gain_two_short=soon[2],
        later_gain_ready=later[0],
        later_gain_one_short=later[1],
        sprayed=sprayed,
        sprayed_gain=sprayed * soon[1],
        extra_points=extra_points,
    )


def _hand(cards: Cards, hand: Pile, sight: Sight) -> tuple[float, ...]:
    annuals, perennials, *_, time = sight
    if time is None:
        return (0,) * len(HAND)
    flowers = tuple([card for card in hand if card in cards.colour])
    cheap = tuple([flower for flower in flowers if cards.points[flower] <= BUDGET])
    unplanted = [*_colours(cards, annuals + perennials).values()].count(0)
    unheld = [*_colours(cards, annuals + perennials + flowers).values()].count(0)
    return (
        len(hand),
        cards.total(cheap),
        len(flowers) - len(cheap),
        unplanted - unheld,
        unplanted > 0 and not unheld,
        _gains(cards, sight, _colours(cards, annuals + perennials + cheap))[0][0],
        *map(hand.count, ACTION_COUNTS),
    )


def _gains(
    cards: Cards, sight: Sight, growing: Mapping[Colour, int]
) -> tuple[list[float], list[float]]:
    """For the next turn and the one after: the best gain at most 0, 1 and 2 flowers away."""
    _, perennials, pollinators, *_, time = sight
    short = _shortfalls(cards, tuple(growing.values()))
    soon, later = [0.0] * 3, [0.0] * 3
    for species, gain, is_soon in _prizes(cards, perennials, pollinators, time):
        best = soon if is_soon else later
        for distance in range(short[species], len(best)):
            if gain > best[distance]:
                best[distance] = gain
    return soon, later


@lru_cache(REMEMBERED)
def _prizes(
    cards: Cards, perennials: Pile, pollinators: Pile, time: Time
) -> list[tuple[str, float, bool]]:
    """Each species to be had, what it would gain, and whether it is awake on the next turn."""
    to_spend = _shortfalls(cards, tuple(_colours(cards, perennials).values()))
    held = len(set(pollinators))
    novelty = {SPECIES_FOR_BONUS - 2: BONUS / 3, SPECIES_FOR_BONUS - 1: BONUS}.get(held, 0)
    prizes = []
    for species in SPECIES:
        if (copies := pollinators.count(species)) < 2:
            gain = cards.points[species] - TYPICAL_ANNUAL * to_spend[species]
            prizes.append((species, gain + novelty * (not copies), species in cards.awake[time]))
    return prizes


@lru_cache(REMEMBERED)
def _colours(cards: Cards, flowers: Pile) -> Mapping[Colour, int]:
    return Garden(annuals=flowers).colours(cards)


@lru_cache(8 * REMEMBERED)
def _shortfalls(cards: Cards, counts: tuple[int, ...]) -> Mapping[str, int]:
    """How many more flowers each species needs, given how many there are of each colour."""
    growing = dict(zip(COLOURS, counts, strict=True))
    return {
        species: min(
            sum(max(0, count - growing[colour]) for colour, count in combo) for combo in combos
        )
        for species, combos in cards.combos.items()
    }
