import msgspec
import pytest

from bots.analysis import Reviewer, SeatReview, judge, reasons, try_turn
from bots.analysis.analyst import analyst_of
from engine import IllegalMove
from engine.moves import move
from games import get_game
from games.rosalie.characters import CHARACTERS
from games.rosalie.table import Deck
from games.rosalie.terms import UNIQUE_FEATURES
from tests.bots.analysis.records import TABLES, position, record, table
from tests.games.rosalie.scenes import flower


def reviewed(name, seats, stop=None):
    start, moves = record(name, seats)
    reviewer = Reviewer(name, start, moves[:stop], 0)
    return reviewer, reviewer.summary([reviewer.decision(i) for i in range(len(reviewer))])


def some_of(reviewer):
    return range(0, len(reviewer), len(reviewer) // 5 or 1)


def test_a_result_is_split_into_points_lost_and_luck():
    reviewer, review = reviewed("pollinators", 3)
    assert review.score == reviewer.result.scores[0]
    assert review.points_lost == pytest.approx(sum(each.loss for each in review.decisions))
    assert review.luck == pytest.approx(sum(each.luck for each in review.decisions))
    losses = sorted((each.loss for each in review.decisions if each.mistake), reverse=True)
    assert [review.decisions[index].loss for index in review.costliest] == losses[:3] != []
    assert all(0 <= each.chance <= 1 for each in review.decisions)
    assert msgspec.json.decode(msgspec.json.encode(review), type=SeatReview) == review


@pytest.mark.parametrize("stop", [0, 12])
def test_a_game_that_was_cut_short_is_reviewed_as_far_as_it_went(stop):
    reviewer, review = reviewed("pollinators", 3, stop)
    assert reviewer.result is None
    assert len(review.decisions) == len(reviewer)
    assert bool(review.decisions) == bool(review.score) == bool(stop)


def test_moves_that_do_not_replay_are_refused():
    start, moves = record("pollinators", 3)
    for wrong in [(0, "plant nothing"), (9, "end")]:
        with pytest.raises(IllegalMove):
            Reviewer("pollinators", start, [*moves[:5], wrong], 0)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_decision_names_its_place_in_the_record_and_a_legal_better_turn(name, seats):
    start, moves = record(name, seats)
    reviewer = Reviewer(name, start, moves, 0)
    for decision in map(reviewer.decision, some_of(reviewer)):
        own = [move for seat, move in moves[decision.at :] if seat == 0]
        assert moves[decision.at][0] == 0
        assert decision.played == tuple(own[: len(decision.played)])
        assert (decision.best == decision.played) == (decision.loss == 0)
        if decision.loss:
            try_turn(name, position(start, moves[: decision.at]), 0, decision.best)


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_no_verdict_depends_on_what_the_player_could_not_know(name, seats):
    reviewer = Reviewer(name, *record(name, seats), 0)
    indices = some_of(reviewer)[1::2]
    verdicts = [reviewer.decision(index) for index in indices]
    for index in indices:
        for number, part in enumerate(reviewer._turns[index]):
            truth, part.state = part.state, part.state.sample(0, number)
            assert part.state.dump() != truth.dump()
    assert [reviewer.decision(index) for index in indices] == verdicts
    assert any(each.loss for each in verdicts)


@pytest.mark.parametrize("name", ["rosalie", "pollinators"])
def test_no_verdict_depends_on_the_deal_to_come_or_on_later_moves(name):
    start, moves = record(name, 1 if name == "rosalie" else 3)
    first = Reviewer(name, start, moves, 0).decision(0)
    state = position(start, moves[: first.at])
    for seed in (1, 2):
        other = judge(name, state.sample(0, seed), 0, first.played)
        assert msgspec.structs.replace(other, at=first.at, luck=first.luck) == first


def test_an_extra_draw_is_judged_alike_whatever_it_turns_up():
    scene, prize = table(round=7).turn("cultivate"), flower(vp=30, charm=3).id
    cards, verdicts = scene.table.decks["basic"].cards, []
    for order in [(prize, *cards), (*cards, prize)]:
        scene.table.decks["basic"] = Deck(order)
        verdicts.append(judge("rosalie", scene.state, 0, ["act cultivate", "draw basic basic"]))
    assert verdicts[0] == verdicts[1]


def test_luck_is_the_card_that_turns_up_and_never_the_cost_of_a_choice():
    scene, prize = table(round=7, coins=60).turn("cultivate"), flower(vp=30, charm=3).id
    cards, lucks = scene.table.decks["basic"].cards, []
    moves = [(0, "act cultivate"), (0, "draw basic basic")]
    for order in [(prize, *cards), (*cards, prize)]:
        scene.table.decks["basic"] = Deck(order)
        lucks.append(Reviewer("rosalie", scene.state, moves, 0).decision(0).luck)
    assert lucks[1] > lucks[0] + 15

    scene = table(seats=1, round=7, coins=36, debt=3, gardeners=0).income().play("income vp")
    careless = Reviewer("rosalie", scene.state, [(0, "done")], 0).decision(0)
    assert (careless.loss, careless.luck) == (42, 0)


def test_a_sale_is_told_with_the_swap_that_it_needs():
    state = table(purple=2, orange=1, blue=1).show().state
    ids = ["swap orange blue for purple", "sell purple vp"]
    moves = [move(*each.split()) for each in ids]
    swap, sale = reasons.told(analyst_of("rosalie"), state, 0, moves)
    assert swap.startswith("Swap")
    assert sale.startswith("Sell")


def test_a_unique_feature_is_told_with_the_card_that_it_brings_into_play():
    state = table().turn("construct").state
    state.apply(0, move("act", "construct"))
    gazebo = next(each for each in state.legal_moves(0) if each.args[0] == "gazebo")
    told = reasons.told(analyst_of("rosalie"), state, 0, [gazebo])
    assert told == ["Build the Gazebo (Labour of Love)"]


def test_a_reason_gives_the_real_difference_in_coins_and_debt():
    def contrast(better, played):
        one, other = (table(**each).turn("hire").state for each in (better, played))
        return analyst_of("rosalie").contrast(one, other, 0, spared=0, more=" more")

    thrifty = {"coins": 9, "debt": 1, "loans": 0}
    assert contrast(thrifty, {"coins": 5, "debt": 1, "loans": 2}) == (
        [],
        ["leaves you 4 Coins richer"],
    )
    assert contrast({"coins": 7, "debt": 2, "loans": 1}, thrifty) == (
        ["costs 12 more Coins (with a loan)"],
        [],
    )


def test_a_reason_for_another_set_up_names_the_cards_that_differ():
    analyst, state = analyst_of("rosalie"), get_game("rosalie").new(1, seed=1)
    state.apply(0, "character nana")
    state.apply(0, state.legal_moves(0)[0])

    def keeping(*cards):
        sites = zip(cards, UNIQUE_FEATURES, strict=True)
        return analyst.completed(state, 0, [move("card", c.id, site) for c, site in sites]).state

    first, second, *shared = CHARACTERS["nana"].cards[: len(UNIQUE_FEATURES) + 1]
    one, other = keeping(first, *shared), keeping(second, *shared)
    gains = analyst.contrast(one, other, 0, spared=0, more=" more").gains
    assert gains[0] == f"gives you {first.name} instead of {second.name}"


def test_of_a_long_turn_only_the_difference_is_told():
    played = ["Keep Alba", "Keep Briar", "Keep Cottage", "Keep Damask"]
    assert reasons.instead([*played[:3], "Keep Moss"], played) == "do the same, but keep Moss"
    assert reasons.instead(played[:2], played) == "keep Alba, then keep Briar"


def test_a_row_and_its_action_are_one_decision():
    start, moves = record("rosalie", 4)
    reviewer, analyst = Reviewer("rosalie", start, moves, 0), analyst_of("rosalie")
    keys = [analyst.turn_of(turn[0].state, 0) for turn in reviewer._turns]
    assert len(keys) == len(set(keys))
    assert sum(isinstance(key, tuple) for key in keys) == 29


def test_a_turn_is_tried_click_by_click_with_stand_ins_for_the_rivals():
    state = table(seats=3).rows().state
    before = state.dump()
    trial = try_turn("rosalie", state, 0, ["row hire"])
    assert not trial.finished
    assert trial.state.to_act() == [0]
    turn = ["row hire", "act hire", "end"]
    assert try_turn("rosalie", state, 0, turn).finished
    assert state.dump() == before
    with pytest.raises(IllegalMove, match="The turn is over"):
        try_turn("rosalie", state, 0, [*turn, "row develop"])
    with pytest.raises(IllegalMove, match="no turn"):
        judge("rosalie", state, 0, [])


def test_the_last_repayment_is_judged_on_the_real_score():
    scene = table(seats=1, round=7, coins=36, debt=3, gardeners=0).income().play("income vp")
    careless = judge("rosalie", scene.state, 0, ["done"])
    assert (careless.loss, careless.mistake, careless.best) == (42, True, ("settle-up",))
    assert careless.reason.endswith("about 42 points, mostly from less Debt.")
    assert judge("rosalie", scene.state, 0, careless.best).loss == 0
