"""Accounts for all 74 cards and 12 pollinators."""

from collections import Counter

from games.pollinators.printed import SPECIES


def check_pieces(state):
    cards, pollinators = [*state.deck, *state.discard], list(state.centre)
    for garden in state.gardens:
        cards += garden.hand + garden.annuals + garden.perennials
        pollinators += garden.pollinators
        assert len(garden.hand) <= 6
        assert len(garden.perennials) <= 3
        assert set(garden.perennials) <= state.cards.perennials
        assert all(map(state.cards.is_annual, garden.annuals))
        assert not garden.shown or Counter(garden.shown) <= Counter(garden.hand)
        assert garden.extra_points >= 0
    assert len(cards) == 74
    assert sorted(cards) == sorted(state.cards.deck)
    assert sorted(pollinators) == sorted(SPECIES * 2)
    assert state.points_left >= 0
