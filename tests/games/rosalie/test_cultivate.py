import pytest

from games.rosalie.table import Deck
from tests.games.rosalie.scenes import Scene, flower, flowers, hybrid


def buying(*cards, **mine):
    return Scene(**mine).offer(*cards).turn("cultivate").play("act cultivate")


def test_a_seedling_and_then_a_hybrid():
    seedling, bred = flower(price=(9, 6), tier=(0, 1), charm=1), hybrid(charm=2)
    scene = buying(seedling, bred, round=2, red=1, white=1, wand=1).play(f"buy {seedling.id}")
    scene.play("repeat cultivate", f"buy {bred.id}", "plant r1c1")
    assert (scene.me.coins, scene.me.gardeners, scene.me.charm) == (10, 1, 2)
    assert scene.stock("red", "white", "wand") == (0, 0, 0)
    assert scene.me.seedlings == ((seedling,), ())
    assert "repeated once" in scene.refuses("repeat cultivate")


def test_spring_has_its_own_price_and_planting_gives_the_bonus():
    rose = flower(price=(9, 6), tier=(0, 1), bonus={"wand": 1, "vp": 2})
    scene = buying(rose).play(f"buy {rose.id}", "plant r3c1")
    assert (scene.me.garden[2], scene.me.coins, scene.me.vp) == (rose, 11, 2)
    assert scene.stock("wand") == (1,)


def test_the_market_slides_right_and_refills_once_the_flower_is_placed():
    scene = buying()
    a, b, c, d = scene.table.market[0]
    top, barriers = scene.table.decks["basic"].cards[-1], scene.state.barriers
    assert scene.play(f"buy {c.id}").state.barriers == barriers
    assert "reveals" in scene.offered("plant r1c1").confirm
    assert scene.play("plant r1c1").state.barriers > barriers
    assert [card.id for card in scene.table.market[0]] == [top, a.id, b.id, d.id]


@pytest.mark.parametrize(
    ("holdings", "reason"), [({"red": 1, "white": 1}, "Wand"), ({"red": 2, "wand": 1}, "bred from")]
)
def test_a_hybrid_needs_its_parents_and_a_wand(holdings, reason):
    bred = hybrid()
    assert reason in buying(bred, **holdings).refuses(f"buy {bred.id}")


def test_the_extra_draw_leaves_the_market_alone():
    scene = buying()
    market = scene.table.market
    assert len(scene.table.decks["basic"].cards) == 30
    bought, rejected = scene.play("draw basic basic").me.drawn
    assert scene.state.view(1)["estates"][0]["drawn"] == [None, None]
    scene.refuses("draw basic basic")
    scene.play(f"buy {bought.id}", "plant r1c1")
    deck = scene.table.decks["basic"].cards
    assert (scene.me.coins, len(deck), deck[0], scene.table.market) == (9, 29, rejected.id, market)
    assert scene.play("repeat cultivate").moves("draw")


def test_a_sample_remembers_only_the_viewers_own_rejects():
    scene = buying().play("draw basic hybrid")
    rejects = [card.id for card in scene.me.drawn]
    scene.play(f"buy {scene.table.market[0][0].id}", "plant r1c1")

    def bottoms(seat, seed):
        decks = scene.state.sample(seat, seed).table.decks
        return [decks["basic"].cards[0], decks["hybrid"].cards[0]]

    assert all(bottoms(0, seed) == rejects for seed in range(5))
    assert any(bottoms(1, seed) != rejects for seed in range(5))


def test_costs_stay_spent_when_nothing_can_be_bought():
    scene = buying(garden=flowers(3)).play("draw basic basic", "buy-nothing")
    assert (scene.me.coins, scene.me.gardeners, scene.me.drawn) == (15, 2, ())
    assert len(scene.table.decks["basic"].cards) == 30


def test_a_free_flower_in_the_middle_of_an_extra_draw_leaves_the_drawn_cards():
    scene = buying(abilities=["nana-open-door", "nana-welcome-gift"]).play("draw basic basic")
    drawn = scene.me.drawn
    scene.play("use nana-open-door", f"gift {scene.table.market[0][0].id}", "plant r1c1")
    assert scene.me.drawn == drawn


def test_a_full_garden_can_buy_only_seedlings():
    rose, seedling = flower(), flower(tier=(2, 2))
    scene = buying(rose, seedling, garden=flowers(3))
    assert "no empty plot" in scene.refuses(f"buy {rose.id}")
    assert scene.play(f"buy {seedling.id}").me.seedlings == ((), (seedling,))


def test_the_largest_garden_may_replace_a_flower_without_a_penalty():
    old, new = flower(charm=2), flower(charm=1)
    scene = buying(new, garden=[old, *flowers(11)], charm=2, harvested=(old,))
    assert "dug up" in scene.play(f"buy {new.id}").offered("plant r1c1").confirm
    me = scene.play("plant r1c1").me
    assert (me.garden[0], me.charm, me.withered, me.harvested) == (new, 1, (), ())


@pytest.mark.parametrize(
    ("charm", "change", "after"), [(6, 3, (7, 2, 0)), (-2, -3, (-3, 8, 1)), (0, -1, (-1, 0, 0))]
)
def test_charm_beyond_the_track_is_settled_in_coins(charm, change, after):
    rose = flower(charm=change)
    me = buying(rose, charm=charm, coins=6).play(f"buy {rose.id}", "plant r1c1").me
    assert (me.charm, me.coins, me.debt) == after


def test_an_empty_deck_is_rebuilt_from_its_discards():
    scene = buying()
    cards = scene.table.decks["basic"].cards
    scene.table.decks["basic"] = Deck(cards[:1], cards[1:])
    scene.play("draw basic basic")
    assert scene.me.drawn[0].id == cards[0]
    assert (len(scene.table.decks["basic"].cards), scene.table.decks["basic"].discards) == (28, ())


def test_with_no_cards_left_the_draw_is_limited_and_the_market_keeps_a_gap():
    scene = Scene()
    scene.table.decks["basic"] = Deck(())
    scene.turn("cultivate").play("act cultivate")
    assert scene.moves("draw") == ["draw hybrid hybrid"]
    scene.play(f"buy {scene.table.market[0][0].id}", "plant r1c1")
    assert len(scene.table.market[0]) == 3
