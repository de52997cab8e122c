from collections import Counter

import pytest

import bots
from games import get_game
from games.rosalie.characters import ABILITIES
from games.rosalie.skills import SKILLS
from games.rosalie.words import guide
from tests.games.rosalie.scenes import Scene, contract, flower, flowers


def told(scene, *moves):
    scene.state.log = []
    return [event.text for event in scene.play(*moves).state.log]


def test_the_log_retells_a_move_with_what_it_cost():
    rose = flower(name="Alba", charm=1)
    scene = Scene(coins=0, garden=flowers(2)).offer(rose).turn("cultivate")
    assert told(scene, "act cultivate", f"buy {rose.id}", "end") == [
        "{0} takes the Cultivate action: uses 1 Gardener.",
        "{0} buys Alba: borrows 10 Coins for 1 Debt, pays 6 Coins and gains 1 Charm.",
    ]


def test_the_log_does_not_say_a_thing_twice():
    assert told(Scene(debt=1).rows(), "repay debt") == ["{0} repays 1 Debt."]
    assert told(Scene(gardeners=0).income(), "income coins") == ["{0} takes 4 Coins as income."]


def test_the_log_gives_a_contracts_reward_with_its_last_tile():
    order = contract(name="Wedding", tiles=("red", "any"), ribbons=({"coins": 6}, {"vp": 1}))
    scene = Scene(contracts=[[order]], red=1, white=1, pink=1).contracts()
    assert told(scene, f"complete {order.id}", "pay pink")[:2] == [
        "{0} completes Wedding: pays 1 red tile.",
        "{0} pays 1 pink tile and gains 6 Coins and 1 Award.",
    ]


def test_the_log_gives_what_a_grown_seedling_brings():
    rose = flower(name="Alba", charm=1, bonus={"graft": 1})
    assert told(Scene(seedlings=[[rose], []]).income(), f"grow {rose.id} r2c1") == [
        "{0} plants the seedling Alba: gains 1 Graft and 1 Charm."
    ]


def test_the_log_gives_what_a_seedling_brings_to_the_only_free_plot():
    first, last = flower(name="Alba", charm=1), flower(name="Gallica", bonus={"graft": 1})
    scene = Scene(seedlings=[[first, last], []], garden=flowers(1)).income()
    assert told(scene, f"grow {first.id} r2c1") == [
        "{0} plants the seedling Alba: gains 1 Charm.",
        "{0} plants the seedling Gallica: gains 1 Graft.",
    ]


def test_the_log_gives_the_loan_that_an_extra_draw_needs():
    scene = Scene(coins=0).turn("cultivate").play("act cultivate")
    assert told(scene, "draw basic basic")[0].endswith(": borrows 10 Coins for 1 Debt.")


def test_the_log_says_why_an_income_costs_coins():
    line = told(Scene(gardeners=0, hired=2, coins=9).income(), "income vp")[0]
    assert line.endswith("as income and, counting wages and other income, pays 3 Coins.")


def test_an_offer_counts_what_abilities_add():
    offer = Scene(abilities=["nana-recruiter"]).turn("hire").offered("act hire")
    assert (offer.detail, offer.clicks) == ("Use 1 Gardener. Gain 1 Coin.", ("row:hire",))


def test_an_action_that_would_leave_care_short_says_so():
    scene = Scene(garden=flowers(2, care=4)).turn("automate")
    assert "2 care short" in scene.offered("act automate").detail
    assert "short" not in scene.offered("research 1").detail


def test_a_seedling_with_no_plot_to_come_is_warned_of():
    seedling = flower(tier=(1, 1))
    scene = Scene(garden=flowers(3)).offer(seedling).turn("cultivate").play("act cultivate")
    assert "withers" in scene.offered(f"buy {seedling.id}").confirm


def test_those_who_wait_are_told_for_whom():
    state = Scene(seats=3).rows().play("row hire").state
    assert state.guide(None).prompt == "Waiting for {1} and {2} to choose a row."
    assert "You chose Hire" in state.guide(0).prompt


def test_the_view_sets_care_needed_against_care_available():
    scene = Scene(garden=flowers(3, care=4), gardeners=2, shovel=1, small_robots=1).rows()
    shown = scene.state.view(None)["estates"][0]["care"]
    assert (shown["needed"], shown["available"]) == (12, 8)


@pytest.mark.parametrize("ability", [*ABILITIES.values(), *SKILLS.values()], ids=lambda a: a.id)
def test_every_ability_has_a_text_of_its_own(ability):
    assert type(ability).__doc__.split() == ability.text.split()


@pytest.mark.parametrize("seats", [1, 2, 4])
def test_a_remembered_offer_reads_as_a_fresh_one_would(seats):
    state, compared = get_game("rosalie").new(seats, seats), Counter()
    while waited := state.to_act():
        seat, table = waited[0], state.table
        for move, offer in zip(state.legal_moves(seat), state.guide(seat).offers, strict=True):
            if move.kind in guide.BOOKKEEPING:
                assert offer == guide._offer(table, table.estates[seat], move, offer.suggested)
                compared[move.kind] += 1
        state.apply(seat, bots.plan("rosalie", "easy", state, seat, compared.total())[0])
    assert compared.keys() == guide.BOOKKEEPING


def test_a_move_that_lets_play_move_on_is_confirmed_unless_it_only_ends_a_turn():
    scene = Scene(seats=2).rows()
    assert not scene.offered("row hire").confirm
    scene.state.apply(1, "row hire")
    assert "cannot be undone" in scene.offered("row hire").confirm
    assert not Scene().turn("hire").play("act hire").offered("end").confirm


def test_the_prompt_names_only_what_can_be_done():
    assert Scene().turn("hire").state.guide(0).prompt == "Your turn: Hire or Research."
    tired = Scene(gardeners=1).turn("hire").play("act hire")
    assert tired.state.guide(0).prompt == "Take any Free Actions, then end your turn."


def test_a_care_plan_that_is_begun_is_edited_on_the_table_and_kept_out_of_the_log():
    scene = Scene(garden=flowers(2, care=2)).care()
    assert scene.offered("add gardener").tray
    assert told(scene, "plan-suggested", "remove gardener") == []
    assert not scene.offered("add gardener").tray
    assert "too little care" in scene.state.guide(0).prompt
