from random import Random

from games.pollinators import GAME
from tests.games.pollinators.positions import play, position
from tests.games.random_play import random_moves


def offers(state, seat=0):
    return {offer.id: offer for offer in state.guide(seat).offers}


def test_the_prompt_names_only_what_can_be_done():
    state = position("red1 red2 | red1 red1", "fertilizer")
    assert state.guide(0).prompt == "Plant flowers (4 points left) or end your turn."
    assert state.guide(1).prompt.endswith("You may play an action card at any time.")
    play(state, "plant red1", "attract bee red1 red1 red1")
    assert state.guide(0).prompt == "Plant one more flower for free or end your turn."


def test_the_cheapest_payment_is_suggested():
    ways = [o for o in offers(position("| red-p2 red1 red1 red2")).values() if o.id != "end"]
    assert {offer.clicks for offer in ways} == {("pollinator:bee",)}
    assert [offer.id for offer in ways if offer.suggested] == ["attract bee red1 red1"]


def test_ending_asks_first_only_when_a_pollinator_or_free_flower_would_be_lost():
    state = position("red1 red1 | red1 red1")
    assert not offers(state)["end"].confirm
    assert "attract" in offers(play(state, "plant red1"))["end"].confirm
    assert "free" in offers(play(state, "attract bee red1 red1 red1"))["end"].confirm
    assert offers(play(state, "pollinate red1"))["end"].suggested


def test_each_card_and_pollinator_is_either_offered_or_explained():
    state = GAME.new(3, 4)
    for seat, move in random_moves(state, Random(4)):
        for viewer in range(3):
            guide, view = state.guide(viewer), state.view(viewer)
            things = [f"hand:{card}" for card in view["hand"]]
            things += [f"pollinator:{species}" for species in view["centre"]]
            offered = {offer.clicks[0] for offer in guide.offers if offer.clicks}
            assert offered == set(things) - set(guide.obstacles)
        state.apply(seat, move)


def test_a_flower_dearer_than_a_whole_turn_says_how_it_can_be_planted():
    state = GAME.new(2, 1)
    dearest = max(GAME.edition.values.flowers, key=lambda flower: flower.points).id
    state.gardens[state.active].hand = (dearest,)
    assert "free after attracting" in state.guide(state.active).obstacles[f"hand:{dearest}"]
