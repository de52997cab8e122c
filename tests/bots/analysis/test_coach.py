import pytest

from bots.analysis import danger, hint, try_turn, warning
from games import get_game
from tests.bots.analysis.records import TABLES, positions, table
from tests.games.pollinators.positions import position
from tests.games.rosalie.scenes import flower, flowers


def steps_of(state, seat):
    if hasattr(state, "table"):
        return tuple(step.kind for step in state.table.estates[seat].steps)
    return state.step, state.round


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_each_kind_of_step_has_a_legal_hint_that_owes_nothing_to_secrets(name, seats):
    by_step = {
        steps_of(state, seat): (state, seat)
        for state, seat, _ in positions(name, seats)
        if seat in state.to_act()
    }
    assert len(by_step) > 3
    for state, seat in by_step.values():
        before, other = state.dump(), state.sample(seat, 7)
        given = hint(name, state, seat)
        assert other.dump() != before == state.dump()
        assert hint(name, other, seat) == given
        assert danger(name, other, seat) == danger(name, state, seat)
        assert given.reason.endswith(".")
        state.apply(seat, given.move)


def test_hints_alone_play_a_game_of_pollinators_to_its_end():
    state = get_game("pollinators").new(2, 3)
    while waiting := state.to_act():
        assert hint("pollinators", state, 1 - waiting[0]) is None
        state.apply(waiting[0], hint("pollinators", state, waiting[0]).move)
    assert min(state.result().scores) > 0
    assert hint("pollinators", state, 0) is None


def test_a_hint_in_the_middle_of_a_free_action_goes_on_to_the_action():
    scene = table().turn("hire").play("supplies")
    assert try_turn("rosalie", scene.state, 0, hint("rosalie", scene.state, 0).line).finished


def last_turn(*seats):
    """Seat 1's turn, which ends the game, so that its worth needs no estimate."""
    state = position(*seats, cycle=7)
    while state.turns_to_come(0) or state.active == 0:
        hands = [garden.hand for garden in state.gardens]
        state.apply(state.active, "end")
        for garden, hand in zip(state.gardens, hands, strict=True):
            garden.hand = hand
    return state


def test_a_warning_comes_only_with_the_move_that_would_make_a_costly_turn_stand():
    state = last_turn("", "red1 | red-p2 yellow-p2 green-p2")
    assert warning("pollinators", state, 1, ["plant red1"]) is None
    caution = warning("pollinators", state, 1, ["plant red1", "end"])
    assert caution.loss == 5
    assert "attract a Beetle" in caution.reason
    assert "about 5 points, mostly from pollinators" in caution.reason
    assert warning("pollinators", state, 1, caution.best) is None


@pytest.mark.parametrize("moves", [[], ["no such move"], ["end", "end"]])
def test_no_warning_is_given_for_moves_that_cannot_be_made(moves):
    assert warning("pollinators", last_turn("", "| red-p2 yellow-p2 green-p2"), 1, moves) is None


def test_giving_up_flowers_for_nothing_is_warned_of():
    scene = table(round=7, garden=flowers(3, care=1)).care()
    plan = [f"give-up r{row}c1" for row in (1, 2, 3)]
    caution = warning("rosalie", scene.state, 0, [*plan, "care planned"])
    assert "saves 3 roses from withering" in caution.reason
    assert "mostly from less withering" in caution.reason


def short_of_care(**mine):
    return table(garden=[flower(name="Alba", care=3), flower()], gardeners=0, **mine)


def test_a_care_warning_names_a_free_hire_only_while_it_can_be_used():
    scene = short_of_care(abilities=["nana-open-door"]).rows()
    assert danger("rosalie", scene.state, 0) == (
        "Your flowers are 3 care short: Alba would wither, for -7 VP. "
        "You can use Open Door to hire a Gardener free (+3 care)."
    )
    scene.give(0, used=("nana-open-door",))
    assert danger("rosalie", scene.state, 0).endswith("No move that you have now adds care.")


def test_in_the_care_phase_only_a_trade_is_left():
    said = danger("rosalie", short_of_care(abilities=["nana-open-door"], graft=3).care().state, 0)
    assert said.endswith("You can swap 3 Grafts for 1 Shovel (+1 care).")


def test_a_care_warning_comes_before_the_action_that_would_take_a_needed_gardener():
    scene = table(garden=flowers(3, care=3), gardeners=3).rows()
    assert "need every Gardener" in danger("rosalie", scene.state, 0)
    assert danger("rosalie", scene.give(0, shovel=3).state, 0) == ""
