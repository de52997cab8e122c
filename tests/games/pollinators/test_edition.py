from collections import Counter

import pytest

from engine import EditionError, SetupError
from games.pollinators import GAME
from games.pollinators.printed import BUDGET, HAND_SIZE
from tests.games.pollinators.positions import TEXT


def test_the_first_edition_has_the_printed_contents():
    catalogue = GAME.catalogue(GAME.edition)
    counts = Counter()
    for flower in catalogue["flowers"].values():
        counts[flower["life"]] += flower["count"]
    assert counts == {"annual": 38, "perennial": 20}
    assert [card["count"] for card in catalogue["actions"].values()] == [4, 4, 2, 2, 2, 2]
    assert [card["count"] for card in catalogue["pollinators"].values()] == [2] * 6


def test_no_house_value_passes_for_printed():
    catalogue = GAME.catalogue(GAME.edition)
    for card in [*catalogue["flowers"].values(), *catalogue["pollinators"].values()]:
        assert card["origins"]["points"] == card["origins"].get("combos", "house") == "house"
    assert catalogue["pollinators"]["moth"]["origins"]["times"] == "inferred"
    assert catalogue["pollinators"]["beetle"]["origins"]["times"] == "printed"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("count = 6", "count = 5", "flowers: the game has 12 red annuals, not 11"),
        ('id = "red2"', 'id = "red1"', "flowers.1.id: another card is already red1"),
        ('id = "red2"', 'id = "compost"', "flowers.1.id: another card is already compost"),
        ('id = "red2"', 'id = "red 2"', "flowers.1.id"),
        ('name = "red2"', 'name = "red1"', "flowers.1.name: another flower"),
        ('name = "red2"', 'name = "{0}"', "flowers.1.name"),
        ('colour = "red"', 'colour = "orange"', "flowers.0.colour"),
        ("points = 1", "points = 0", "flowers.0.points"),
        ("points = 1", "cost = 1", "flowers.0.cost: is not one of"),
        ("bat = ", "wasp = ", "pollinators.bat: this species is missing"),
        ("bat = ", "wasp = ", "pollinators.wasp: the species are"),
        ('["day", "night"]', '["day"]', "pollinators.beetle.times"),
        ('times = ["night"]', "times = []", "pollinators.moth.times"),
        ("alike = 3", "alike = 2", "pollinators.bee.alike"),
        ('["pink", "blue"], ', "", "pollinators.butterfly.combos: needs 2, not 1"),
        ('["red", "red", "blue"]', '["blue", "pink"]', "the butterfly already has this combo"),
        ('["red", "red", "blue"]', '["pink", "pink", "pink", "pink"]', "no garden can hold"),
        ('["red", "red", "blue"]', "[]", "pollinators.bird.combos.0"),
        ('= ["red", "yellow"]', '= ["pink"]', "there are no pink annuals"),
        ('= ["red", "yellow"]', '= ["red", "red"]', "names a colour twice"),
    ],
)
def test_a_faulty_edition_is_refused_with_its_key(old, new, fault):
    with pytest.raises(EditionError) as raised:
        GAME.read_edition(TEXT.replace(old, new, 1))
    assert fault in str(raised.value)


def test_an_edition_needs_a_flower_within_the_budget():
    text = TEXT
    for points in (1, 2, 3):
        text = text.replace(f"points = {points},", "points = 5,")
    with pytest.raises(EditionError, match="none can be planted"):
        GAME.read_edition(text)


def test_a_dump_that_lost_a_card_is_refused():
    dump = GAME.new(2, 1).dump()
    dump["deck"].pop()
    with pytest.raises(SetupError, match="damaged"):
        GAME.load(dump)


SECOND = GAME.editions["second"].values


def test_in_the_second_edition_a_full_hand_always_has_a_card_to_play():
    assert sum(flower.count for flower in SECOND.flowers if flower.points > BUDGET) < HAND_SIZE


def test_in_the_second_edition_a_species_outscores_the_cheapest_annuals_that_attract_it():
    annuals = [flower for flower in SECOND.flowers if flower.life == "annual"]
    price = {f.colour: f.points for f in sorted(annuals, key=lambda f: -f.points)}
    for species in SECOND.pollinators.values():
        for combo in species.combos or [("red",) * species.alike]:
            assert species.points > sum(price[colour] for colour in combo)
