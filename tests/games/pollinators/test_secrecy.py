import json
from collections import Counter

from games.pollinators.cards import plus
from tests.games.pollinators.positions import play, position


def test_a_hand_is_in_its_owners_view_alone():
    state = position("purple-p3", "")
    seen = [seat for seat in (None, 0, 1) if "purple-p3" in json.dumps(state.view(seat))]
    assert seen == [0]


def test_only_the_drawer_reads_what_was_drawn():
    state = position("compost")
    state.log = []
    play(state, "compost", "end")
    public = [event.text for event in state.log if event.only is None]
    private = " ".join(event.text for event in state.log if event.only == 0)
    assert public == ["{0} plays Compost: draws a card.", "{0} ends the turn and draws 5 cards."]
    assert all(state.cards.names[card] in private for card in state.gardens[0].hand)


def test_a_sample_redraws_a_rivals_hand_but_remembers_a_card_seen_entering_it():
    state = play(position("", "compost red1", discard="blue-p3"), "compost blue-p3", seat=1)
    hands = {state.sample(0, seed).gardens[1].hand for seed in range(20)}
    assert len(hands) > 5
    assert all("blue-p3" in hand for hand in hands)


def test_a_sample_remembers_what_was_shuffled_into_the_deck():
    state = position("", "yellow-p2 yellow-p3")
    state.deck, state.discard = (), plus((), *state.deck)
    play(state, "end")
    for seed in range(20):
        assert Counter(state.sample(0, seed).deck) <= Counter(state.recycled)


def test_the_view_shows_how_near_each_combo_is():
    near = position("| red1 blue1 blue-p2").view(None)["gardens"][0]["near"]
    assert near["bee"] == {"combo": ["blue"] * 3, "missing": ["blue"]}
    assert near["beetle"]["missing"] == ["yellow", "green"]
