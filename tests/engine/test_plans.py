"""Planning ahead, tried on both games."""

from random import Random

import pytest

from engine import IllegalMove, plans
from games import get_game
from tests.games.rosalie.scenes import Scene, flower


def waiting_seats(name, seed, every):
    """Positions from one random game, each with a seat that may plan."""
    state, rng, number = get_game(name).new(3, seed), Random(seed), 0
    while waiting := state.to_act():
        number += 1
        for seat in range(state.seats):
            if state.can_plan(seat) and number % every == seat:
                assert seat not in waiting
                yield state, seat
        state.apply(waiting[0], rng.choice(answers(state, waiting[0])))


def answers(state, seat):
    return [move.id for move in state.legal_moves(seat) if move.kind not in ("borrow", "repay")]


def walk(state, seat):
    """All that a seat is shown while it plans some random moves."""
    rng, moves, shown = Random(0), [], []
    while (tried := plans.rehearse(state, seat, moves)).can_go_on and len(moves) < 6:
        shown.append((tried.state.view(seat), tried.state.guide(seat)))
        moves.append(rng.choice(answers(tried.state, seat)))
    return shown


@pytest.mark.parametrize(("name", "every"), [("rosalie", 70), ("pollinators", 14)])
def test_a_rehearsal_depends_on_nothing_hidden_and_changes_nothing(name, every):
    tried = 0
    for state, seat in waiting_seats(name, 3, every):
        before = state.dump()
        assert walk(state, seat) == walk(state.sample(seat, 99), seat)
        assert state.dump() == before
        tried += 1
    assert tried >= 5


def test_no_card_is_drawn_in_a_rehearsal_of_pollinators():
    state = get_game("pollinators").new(2, 1, options={"first_seat_starts": True})
    planting = next(m.id for m in state.rehearsal(1).legal_moves(1) if m.kind == "plant")
    hand = plans.rehearse(state, 1, [planting, "end"]).state.view(1)["hand"]
    assert len(hand) == len(state.view(1)["hand"]) - 1


def second_in_turn(market):
    scene = Scene()
    scene.table.market = (tuple(market), *scene.table.market[1:])
    return scene.rows().play("row cultivate").play("row cultivate", seat=1)


def test_a_turn_is_refused_whole_if_a_rival_took_its_flower():
    wanted = flower()
    scene = second_in_turn([wanted])
    moves = ["act cultivate", f"buy {wanted.id}", "plant r1c1", "end"]
    tried = plans.rehearse(scene.state, 1, moves)
    (turn,) = tried.turns
    assert tried.state.view(1)["market"][0] == []

    scene.play(*moves)
    assert "is no longer possible" in plans.turn_fault(scene.state, 1, turn)


def test_a_turn_is_refused_if_it_would_now_take_a_loan():
    wanted = flower()
    scene = second_in_turn([wanted])
    moves = ["act cultivate", f"buy {wanted.id}", "plant r1c1", "end"]
    (turn,) = plans.rehearse(scene.state, 1, moves).turns
    scene.play("research 1", "end")
    assert plans.turn_fault(scene.state, 1, turn) == ""

    scene.give(1, coins=2)
    assert "would not cost and gain" in plans.turn_fault(scene.state, 1, turn)


def test_a_plan_ends_with_the_round():
    scene = Scene().care().play("care planned")
    tried = plans.rehearse(scene.state, 0, ["income vp"])
    assert (len(tried.turns), tried.can_go_on) == (1, False)
    with pytest.raises(IllegalMove, match="further ahead"):
        plans.rehearse(scene.state, 0, ["income vp", "row hire"])
