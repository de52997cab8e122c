"""The learned value of a position of Pollinators, for the viewer and for each of its rivals."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np

from bots.pollinators.chances import CACHE_SIZE
from bots.pollinators.outlook import Features, Holdings, Outlook, outlook, outlook_names
from bots.value import Observation, ValueFunction, packed
from games.pollinators import GAME
from games.pollinators.cards import Cards, Pile
from games.pollinators.printed import BUDGET, HAND_SIZE, SPECIES, SPECIES_FOR_BONUS, TIMES
from games.pollinators.state import PollinatorsState
from games.pollinators.table import CYCLES, Step

THREAT_SCALE = 10.0
"""A rival who is expected to score this much more than another matters e times as much."""
TIE_BREAK = 0.01


class PollinatorsValue(ValueFunction[PollinatorsState]):
    categories = tuple(category.id for category in GAME.categories)
    weights_file = Path(__file__).with_name("weights.npz")

    @classmethod
    def feature_names(cls) -> tuple[str, ...]:
        state = GAME.new(2, 0)
        seats = [_holdings(state, 0, seat, ending=False) for seat in range(state.seats)]
        outlooks = [outlook(state.cards, seat) for seat in seats]
        return (
            *_edition_features(state.cards),
            *_timing_features(state.seats, 0, 0),
            *outlook_names(state.cards),
            *_rivalry(state, 0, 0, seats, outlooks),
        )

    def observe(self, state: PollinatorsState, seat: int) -> Observation:
        """A turn in which a pollinator has come is valued as over."""
        return observe_all(state, seat, ending=state.step is not Step.PLANT)[seat]

    def leads(self, states: Sequence[PollinatorsState], seat: int) -> list[float]:
        """How far ahead the seat expects to finish. If its turn is under way, it ends here.

        It takes being ahead of all to win, so the rivals who are likely to score most count most.
        """
        ending, seats = seat == states[0].active, states[0].seats
        if states[0].turn + ending >= CYCLES * seats:
            scores = np.array([final_scores(state) for state in states])
        else:
            seen = [each for state in states for each in observe_all(state, seat, ending)]
            scores = self.points(seen).sum(axis=1).reshape(-1, seats)
        rivals = np.exp(scores / THREAT_SCALE) @ (np.arange(seats) != seat)
        leads: list[float] = (scores[:, seat] - THREAT_SCALE * np.log(rivals)).round(3).tolist()
        return leads


def final_scores(state: PollinatorsState) -> list[float]:
    return [garden.score(state.cards) + TIE_BREAK * len(garden.flowers) for garden in state.gardens]


def observe_all(state: PollinatorsState, viewer: int, ending: bool) -> list[Observation]:
    """Every seat as the viewer knows it. If `ending`, only the draw is left of this turn."""
    cards, count = state.cards, state.seats
    seats = [_holdings(state, viewer, seat, ending) for seat in range(count)]
    outlooks = [outlook(cards, seat) for seat in seats]
    return [
        Observation(
            _setting(cards, count, (seat - state.start) % count, state.turn + ending)
            + outlooks[seat].features
            + packed(_rivalry(state, viewer, seat, seats, outlooks)),
            outlooks[seat].points,
        )
        for seat in range(count)
    ]


def _holdings(state: PollinatorsState, viewer: int, seat: int, ending: bool) -> Holdings:
    garden = state.gardens[seat]
    hand = garden.hand if seat == viewer else garden.shown
    sprayed, budget, to_draw = garden.sprayed, BUDGET + garden.extra_points, 0
    cycle, playing = divmod(state.turn, state.seats)
    place = (seat - state.start) % state.seats
    if place == playing and ending:
        sprayed = sprayed and state.step is not Step.PLANT
        to_draw = HAND_SIZE - len(garden.hand)
    elif place == playing:
        budget = state.points_left
    return Holdings(
        garden.annuals,
        garden.perennials,
        garden.pollinators,
        hand,
        len(garden.hand) - len(hand),
        to_draw,
        sprayed,
        budget,
        cycle + (place < playing + ending),
    )


@lru_cache(CACHE_SIZE)
def _setting(cards: Cards, seats: int, place: int, turn: int) -> bytes:
    return packed(_edition_features(cards) | _timing_features(seats, place, turn))


@lru_cache(64)
def _edition_features(cards: Cards) -> Features:
    flowers = [card for card in cards.deck if card in cards.colour]
    points = cards.points
    sizes = {s: min(sum(count for _, count in c) for c in cards.combos[s]) for s in SPECIES}
    features = {
        "edition: annual": fmean(points[card] for card in flowers if cards.is_annual(card)),
        "edition: perennial": fmean(points[card] for card in flowers if card in cards.perennials),
        "edition: dear flowers": sum(points[card] > BUDGET for card in flowers),
        "edition: fertilizer": cards.fertilizer_points,
        "edition: weather": sum(map(len, cards.weather.values())),
    }
    for time, awake in cards.awake.items():
        features[f"edition: points by {time}"] = fmean(points[species] for species in awake)
        features[f"edition: combos by {time}"] = fmean(sizes[species] for species in awake)
    return features


def _timing_features(seats: int, place: int, turn: int) -> Features:
    """`place` is the seat's in the turn order, and `turn` is the next to be played."""
    own = range(turn + (place - turn) % seats, CYCLES * seats, seats)
    return {
        "seats": seats,
        "two seats": seats == 2,
        "turns left": len(own),
        **{f"more than {count} turns left": len(own) > count for count in range(4)},
        "next turn by night": bool(own) and own[0] // seats % len(TIMES),
        "rivals before the next turn": own[0] - turn if own else 0,
        "rivals after the last turn": min(seats - 1 - place, CYCLES * seats - turn),
        "rivals' turns left": min(CYCLES * seats - turn - len(own), 2 * seats),
    }


def _rivalry(
    state: PollinatorsState, viewer: int, seat: int, seats: list[Holdings], outlooks: list[Outlook]
) -> Features:
    """What the rivals could take from a seat: by theft, by coming first, or with a card."""
    own, rivals = seats[seat], outlooks[:seat] + outlooks[seat + 1 :]
    exposed = nearly_exposed = soon = later = nearly_soon = keystones = keystone_risk = 0.0
    for index, points, left, is_keystone in _stakes(state.cards, own.pollinators, state.centre):
        safe_soon = safe_later = 1.0
        for rival in rivals:
            safe_soon *= 1 - rival.soon[index]
            safe_later *= 1 - rival.later[index]
        if left:
            nearly_exposed += points
            nearly_soon += points * (1 - safe_soon * safe_later)
        else:
            exposed += points
            soon += points * (1 - safe_soon)
            later += points * (1 - safe_later)
            keystones += is_keystone
            keystone_risk += is_keystone * (1 - safe_soon * (1 + safe_later) / 2)
    threats = seats[viewer].hand if seat != viewer and own.cycle < CYCLES else ()
    return {
        "points that can be stolen": exposed,
        "points stolen soon": soon,
        "points stolen later": later,
        "points with one copy left": nearly_exposed,
        "points with one copy left, in demand": nearly_soon,
        "keystones": keystones,
        "keystones at risk": keystone_risk,
        "pollinators in the centre": len(state.centre),
        "cards not in play": min(len(state.deck) + len(state.discard), 3 * HAND_SIZE),
        "lead": sum(outlooks[seat].points) - max([sum(rival.points) for rival in rivals]),
        "viewer's weather": threats.count("heat-wave") + threats.count("cold-front"),
        "viewer's pesticides": threats.count("pesticides"),
    }


@lru_cache(CACHE_SIZE)
def _stakes(cards: Cards, held: Pile, centre: Pile) -> list[tuple[int, int, int, bool]]:
    """For each species held: its index, points and copies left, and if it is a keystone.

    A keystone is a pollinator without which the seat would be short of the bonus, or further off.
    """
    at_the_edge = len(set(held)) in (SPECIES_FOR_BONUS - 1, SPECIES_FOR_BONUS)
    return [
        (index, cards.points[each], centre.count(each), at_the_edge and held.count(each) == 1)
        for index, each in enumerate(SPECIES)
        if each in held
    ]
