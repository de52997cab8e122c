from engine import Points
from games.rosalie import saving
from games.rosalie.state import RosalieState
from tests.games.rosalie.scenes import BOX, Scene, contract, flower, flowers


def sources(scene):
    return {entry.source: entry.points for entry in scene.state.trace(0) if entry.round}


def test_income_is_traced_to_each_ability_and_told_once():
    scene = Scene(round=3, abilities=["engineer", "collector"], small_robots=2, big_robots=2)
    scene.give(0, garden=[flower(care=care) for care in (0, 1, 2)]).income().state.log = []
    scene.play("income vp")
    assert sources(scene) == {
        "the Income Chart": 2,
        "Collector": 2,
        "Engineer": 4,
        "resting Gardeners": 3,
        "idle robots": 4,
    }
    told = [event.text for event in scene.state.log]
    assert told[:2] == ["{0} takes 2 VP as income.", "{0} gains 2 VP from Collector."]


def test_a_sale_and_a_contract_are_traced_with_their_round():
    order = contract(name="Wedding", ribbons=({"vp": 1}, {"vp": 2}), vp=6)
    scene = Scene(round=2, contracts=[[order]], red=4, blue=3).contracts()
    scene.play(f"complete {order.id}", f"complete {order.id}")
    assert Scene(round=2, blue=3).show().play("sell blue vp").state.trace(0)[0] == Points(
        2, "show", "a sale to the blue buyer", 10
    )
    assert [(e.round, e.points) for e in scene.state.trace(0) if e.source == "Wedding"] == [
        (2, 1),
        (2, 2),
        (None, 6),
    ]


def test_a_feature_is_traced_to_each_flower_that_it_scores():
    scene = Scene(garden=flowers(1, name="Alba", vp=3), features=["arch"])
    assert Points(None, "features", "Alba by the Flower Arch", 3) in scene.state.trace(0)


def test_a_penalty_is_traced_as_paid_but_no_view_shows_that():
    scene = Scene(round=2, vp=1).give(1, garden=flowers(3)).administration()
    assert sources(scene) == {"last place at the Contest": -1}
    assert "Contest" not in str(scene.state.view(1))


def test_a_game_saved_without_a_ledger_still_adds_up():
    saved = Scene(vp=9).income().play("income vp").state.dump()
    for estate in saved["table"]["estates"]:
        del estate["ledger"]
    trace = RosalieState(saving.load(saved, BOX)).trace(0)
    assert [(e.source, e.points) for e in trace if e.round == 0] == [
        ("earlier play", 9),
        ("earlier play", 5),
    ]
