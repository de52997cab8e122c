import pytest

from tests.games.pollinators.positions import legal, play, position, refusal

BEE_GARDEN = "pink-p2 pink-p2 pink-p2"


@pytest.fixture(params=[0, 1], ids=["on turn", "off turn"])
def me(request):
    return request.param


def holding(me, mine, theirs="", **where):
    """Seat 0's turn, with my cards at seat `me` and my rival's at the other."""
    return position(*((mine, theirs) if me == 0 else (theirs, mine)), **where)


def turn_of(state, seat):
    return state if state.active == seat else play(state, "end")


def test_fertilizer_adds_two_points_to_one_turn(me):
    state = play(holding(me, "fertilizer"), "fertilizer", seat=me)
    assert turn_of(state, me).points_left == 6
    assert play(state, "end").points_left == play(state, "end").points_left == 4


def test_fertilizer_after_attracting_is_for_the_next_turn():
    state = play(position(f"fertilizer fertilizer | {BEE_GARDEN}"), "attract bee")
    assert play(state, "fertilizer", "fertilizer", "end", "end").points_left == 8


def test_weather_spares_a_garden_whose_last_turn_has_begun():
    state = position("heat-wave | red1", "heat-wave | red2", cycle=7)
    assert legal(state, "heat-wave", 0) == {"heat-wave 1 red2"}
    assert legal(state, "heat-wave", 1) == set()
    play(state, "end")
    assert legal(state, "heat-wave", 0) == legal(state, "heat-wave", 1) == set()
    assert "a turn to come" in refusal(state, "heat-wave 0 red1")


def test_compost_takes_a_discarded_flower_in_sight_of_all(me):
    state = holding(me, "compost", discard="red2 pesticides")
    assert legal(state, "compost", me) == {"compost", "compost red2"}
    play(state, "compost red2", seat=me)
    assert (state.gardens[me].hand, state.discard) == (("red2",), ("compost", "pesticides"))
    assert state.view(None)["gardens"][me]["shown"] == ["red2"]
    assert play(turn_of(state, me), "plant red2").gardens[me].shown == ()


def test_compost_draws_a_card_which_is_a_barrier(me):
    state = holding(me, "compost")
    top = state.deck[-1]
    play(state, "compost", seat=me)
    assert state.gardens[me].hand == (top,)
    assert state.barriers > 0


@pytest.mark.parametrize(
    ("card", "victims"),
    [("heat-wave", {"red1", "yellow2"}), ("cold-front", {"green1", "blue1", "purple2"})],
)
def test_weather_takes_a_rivals_annual_of_its_colours(me, card, victims):
    rival, victim = 1 - me, min(victims)
    theirs = "| red1 yellow2 green1 blue1 purple2 red-p2 blue-p2"
    state = holding(me, f"{card} | red2 blue2", theirs)
    assert legal(state, card, me) == {f"{card} {rival} {flower}" for flower in victims}
    play(state, f"{card} {rival} {victim}", seat=me)
    assert victim not in state.gardens[rival].annuals
    assert set(state.discard) == {card, victim}


def test_pesticides_cost_a_rival_one_turn_of_attracting(me):
    rival = 1 - me
    state = play(holding(me, "pesticides", f"| {BEE_GARDEN}"), f"pesticides {rival}", seat=me)
    assert "Pesticides" in refusal(turn_of(state, rival), "attract bee")
    play(state, "end", "end", "end", "end", "attract bee")
    assert state.gardens[rival].pollinators == ("bee",)


def test_pesticides_stop_stealing_too():
    state = play(position(f"| {BEE_GARDEN}", "pesticides | bee bee"), "pesticides 0", seat=1)
    assert legal(state) == {"end"}


def test_pesticides_after_the_attraction_last_through_the_next_turn():
    state = play(position("| red-p2 yellow-p2 green-p2", "pesticides"), "attract beetle")
    play(state, "pesticides 0", seat=1)
    assert "Pesticides" in refusal(play(state, "end", "end"), "attract beetle")


def test_restoration_clears_pesticides_and_plants_an_annual_free(me):
    state = holding(me, "restoration red2 red-p2", "pesticides")
    play(state, f"pesticides {me}", seat=1 - me)
    assert legal(state, "restoration", me) == {"restoration", "restoration red2"}
    play(state, "restoration red2", seat=me)
    garden = state.gardens[me]
    assert (garden.sprayed, garden.annuals, state.points_left) == (False, ("red2",), 4)


@pytest.mark.parametrize("card", ["heat-wave", "cold-front", "restoration"])
def test_a_card_with_no_target_may_be_discarded(me, card):
    state = play(holding(me, card), f"discard {card}", seat=me)
    assert (state.gardens[me].hand, state.discard) == ((), (card,))


def test_a_card_with_a_target_may_not():
    assert "no target" in refusal(position("heat-wave", "| red1"), "discard heat-wave")


def test_a_seat_whose_turns_are_over_is_no_target():
    state = play(position("fertilizer", "pesticides", cycle=7), "end")
    assert "discard fertilizer" in legal(state, seat=0)
    assert "discard pesticides" in legal(state, seat=1)


def test_nobody_waits_for_a_card_and_only_off_turn_is_it_a_barrier(me):
    state = holding(me, "fertilizer")
    assert state.to_act() == [0]
    play(state, "fertilizer", seat=me)
    assert (state.to_act(), state.turn, state.barriers) == ([0], 0, me)


def test_a_card_played_off_turn_is_replaced_only_in_its_holders_draw():
    state = play(position("", "fertilizer red1 red1 red1 red1 red1"), "fertilizer", seat=1)
    assert len(play(state, "end").gardens[1].hand) == 5
    assert len(play(state, "end").gardens[1].hand) == 6


def test_no_card_can_be_played_after_the_last_draw():
    state = play(position("heat-wave", "| red1", cycle=7), "end", "end")
    assert refusal(state, "heat-wave 1 red1", seat=0) == "The game is over."
