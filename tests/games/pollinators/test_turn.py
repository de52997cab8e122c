from games.pollinators import GAME
from games.pollinators.cards import plus
from tests.games.pollinators.positions import legal, play, position, refusal


def test_set_up_deals_six_cards_each_and_stacks_the_pollinators():
    view = GAME.new(3, 5).view(0)
    assert [garden["hand_size"] for garden in view["gardens"]] == [6, 6, 6]
    assert (view["deck"], view["round"], view["time"]) == (74 - 18, 1, "day")
    assert list(view["centre"].values()) == [2] * 6


def test_any_seat_may_be_drawn_to_start():
    assert {GAME.new(4, seed).to_act()[0] for seed in range(30)} == {0, 1, 2, 3}


def test_four_points_may_be_planted():
    state = play(position("red1 red1 red2 red-p3"), "plant red1", "plant red1", "plant red2")
    assert (state.points_left, state.gardens[0].annuals) == (0, ("red1", "red1", "red2"))


def test_five_points_may_not():
    state = play(position("red1 red1 red2 red-p3"), "plant red-p3")
    assert refusal(state, "plant red2") == "red2 costs 2 points, and you have 1 left."


def test_a_fourth_perennial_replaces_one_at_full_cost():
    state = position("red-p3 | pink-p2 blue-p3 green-p3")
    assert "replaces" in refusal(state, "plant red-p3")
    play(state, "plant red-p3 pink-p2")
    assert (state.points_left, state.discard) == (1, ("pink-p2",))
    assert state.gardens[0].perennials == ("blue-p3", "green-p3", "red-p3")


def test_no_swap_is_offered_below_three_perennials():
    assert legal(position("red-p3 | pink-p2 blue-p3"), "plant") == {"plant red-p3"}


def test_only_the_annuals_of_a_combo_are_spent():
    state = play(position("| red-p2 red1 red1 red1"), "attract bee red1 red1")
    garden = state.gardens[0]
    assert (state.discard, garden.flowers) == (("red1", "red1"), ("red1", "red-p2"))
    assert (garden.pollinators, state.centre.count("bee")) == (("bee",), 1)


def test_the_player_chooses_which_flowers_pay():
    assert legal(position("| red-p2 red1 red1 red2"), "attract") == {
        "attract bee red1 red1",
        "attract bee red1 red2",
        "attract bee red1 red1 red2",
    }


def test_perennials_alone_attract_for_nothing():
    state = play(position("| pink-p2 pink-p2 pink-p3"), "attract bee")
    assert (state.discard, len(state.gardens[0].perennials)) == ((), 3)


def test_the_bee_needs_three_of_one_colour():
    reason = refusal(position("| red1 red1 yellow1"), "attract bee red1 red1 yellow1")
    assert reason == "For the Bee, your garden needs 1 red more."


def test_the_butterfly_comes_to_either_combo():
    assert legal(position("| pink-p2 yellow1 blue1"), "attract") == {
        "attract butterfly blue1",
        "attract butterfly blue1 yellow1",
    }


def test_by_night_a_day_species_is_neither_attracted_nor_stolen():
    seats = "| red1 red1 red1 blue-p2 yellow-p2 green-p2", "| bird", "| bird"
    assert legal(position(*seats, cycle=1)) == {"attract beetle red1", "end"}
    assert "by night" in refusal(position(*seats, cycle=1), "steal bird 1 red1 red1")
    assert {"attract beetle red1", "steal bird 1 red1 red1"} <= legal(position(*seats))


def test_by_day_a_night_species_sleeps():
    assert legal(position("| red-p2 green-p2 purple-p2"), "attract") == set()
    assert legal(position("| red-p2 green-p2 purple-p2", cycle=1), "attract") == {"attract bat"}


def test_stealing_waits_until_the_centre_is_empty():
    state = position("| pink-p2 pink-p2 pink-p2", "| bee")
    assert "while one is in the centre" in refusal(state, "steal bee 1")


def test_a_steal_takes_from_any_holder_and_earns_pollination():
    state = position("red-p3 blue2 | red1 red1 red1", "| bee", "| bee")
    assert "name a rival" in refusal(state, "attract bee red1 red1 red1")
    play(state, "steal bee 2 red1 red1 red1", "pollinate red-p3")
    assert [garden.pollinators for garden in state.gardens] == [("bee",), ("bee",), ()]


def test_nobody_steals_from_themselves():
    state = position("| pink-p2 pink-p2 pink-p2 bee bee")
    assert refusal(state, "steal bee 0") == "You already have every Bee."


def test_pollinating_adds_one_card_beyond_the_budget():
    state = position("red2 red2 green-p3 red1 red1 red1 | red-p2 yellow-p2")
    play(state, "plant red2", "plant red2")
    assert "after attracting" in refusal(state, "pollinate green-p3")
    play(state, "attract bee red2 red2", "pollinate green-p3")
    assert "only one pollinator" in refusal(state, "attract beetle")
    assert "already pollinated" in refusal(state, "pollinate red1")
    deck = len(state.deck)
    play(state, "end")
    assert (deck - len(state.deck), len(state.gardens[0].hand)) == (3, 6)


def test_attracting_ends_the_planting():
    state = play(position("red1 | pink-p2 pink-p2 pink-p2"), "attract bee")
    assert "Planting ended" in refusal(state, "plant red1")


def test_pollinating_keeps_the_limit_of_three_perennials():
    state = play(position("red-p3 compost | pink-p2 pink-p2 pink-p2"), "attract bee")
    assert legal(state, "pollinate") == {"pollinate red-p3 pink-p2"}


def test_flowers_wait_for_their_holders_turn():
    assert "not your turn" in refusal(position("", "red1"), "plant red1", seat=1)


def test_each_seat_has_four_days_and_four_nights():
    state, turns = position("", "", ""), []
    while state.to_act():
        turns.append((state.round, state.time, state.active))
        play(state, "end")
    assert turns == [(n, t, s) for n in (1, 2, 3, 4) for t in ("day", "night") for s in range(3)]


def test_the_discards_are_shuffled_in_as_soon_as_the_last_card_is_drawn():
    state = position("red1 red1 red1 red1 red1")
    state.deck, state.discard = state.deck[:1], plus((), *state.deck[1:])
    play(state, "end")
    assert (len(state.gardens[0].hand), len(state.deck), state.discard) == (6, 68, ())


def test_with_no_cards_left_a_player_draws_what_there_is():
    state = position("")
    state.deck = ("red1", "red2")
    state.apply(0, "end")
    assert state.gardens[0].hand == ("red1", "red2")
    state.discard = ("blue1",)
    state.apply(1, "end")
    assert state.gardens[1].hand == ("blue1",)
