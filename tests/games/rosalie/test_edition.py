import re

import msgspec
import pytest

from engine import EditionError
from games.rosalie import GAME
from games.rosalie.characters import ABILITIES
from games.rosalie.edition import Values
from games.rosalie.edition_faults import edition_faults

REMOVED = object()


def faults_after(path, value):
    """The faults of the first edition with one value changed. `*` is a table's first card."""
    data = msgspec.json.decode(msgspec.json.encode(GAME.edition.values))
    *parents, last = path.split(".")
    table = data
    for key in parents:
        table = table[next(iter(table)) if key == "*" else key]
    last = next(iter(table)) if last == "*" else last
    if value is REMOVED:
        del table[last]
    else:
        table[last] = value
    return "\n".join(edition_faults(msgspec.convert(data, Values)))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("basic_flowers.*", REMOVED, "basic_flowers: needs 48 entries, not 47"),
        ("basic_flowers.*.colour", "blue", "colour: 'blue' is not one of red"),
        ("basic_flowers.*.bonus", {"basic_flower": 1}, "bonus: 'basic_flower'"),
        ("hybrid_flowers.*.parents", ["red", "blue"], "parents: 'blue'"),
        ("hybrid_flowers.*.flag", "mars", "flag: 'mars'"),
        ("starter_flowers.*.colour", "purple", "two sides of each Basic colour"),
        ("contracts.*.tiles", ["green"], "tiles: 'green'"),
        ("contracts.*.ribbons", [{"gold": 1}, {}], "ribbons.0: 'gold'"),
        ("chart.vp", [], "chart.vp: needs 2 to 10 rows"),
        ("chart.coins", [[1]], "chart.coins: needs"),
        ("chart.chip_starts", [[50, 0]] * 4, "off the chart"),
        ("charm.lowest", 0, "from -2 or less"),
        ("charm.rows", [50] * 20, "charm.rows: 50"),
        ("award.columns", [], "at least 2 spaces"),
        ("award.skills", [50], "award.skills: 50"),
        ("automation.big_care", [1], "big_care: needs 7"),
        ("automation.small_robots", [0, 1], "small_robots: 0"),
        ("research", [], "research: needs 10"),
        ("buyer_chips.mixed", REMOVED, "mixed is missing"),
        ("events.*.item", "coins", "item: 'coins'"),
        ("flag_tiles.*.item", "robots", "robots is unknown"),
        ("demand.*.white", {}, "white: purple is missing"),
        ("solo_cards.*.row", "nap", "row: 'nap'"),
        ("ability_cards.nana-errand", REMOVED, "nana-errand is missing"),
        ("ability_cards.*.gain", {"basic_tile": 1}, "gain: 'basic_tile'"),
    ],
)
def test_an_unplayable_value_is_named(path, value, fault):
    assert fault in faults_after(path, value)


@pytest.mark.parametrize(
    ("pattern", "text", "fault"),
    [
        (r"(?m)^hire = \d+", "hire = -1", "fees.hire"),
        (r"(?m)^hire = ", "bribe = 1\nhire = ", "bribe"),
        (r", starred = true", "", "4 starred cards"),
        (r'\{ name = "', '{ name = "{0}', "name"),
    ],
)
def test_an_edited_file_is_checked(pattern, text, fault):
    with pytest.raises(EditionError, match=fault):
        GAME.read_edition(re.sub(pattern, text, GAME.edition.text, count=1))


def test_no_two_cards_share_an_id():
    flower = next(iter(GAME.edition.values.basic_flowers))
    order = {"name": "Twin", "tiles": ["red"], "ribbons": [{}, {}], "vp": 0}
    assert "another card has this id" in faults_after(f"contracts.{flower}", order)


def test_the_catalogue_says_where_values_come_from():
    shown = GAME.catalogue(GAME.edition)
    assert (len(ABILITIES), len(shown["abilities"]), len(GAME.traits)) == (54, 54, 42)
    texts = shown["abilities"] | shown["skills"]
    assert [id for id, face in texts.items() if face["origins"]["text"] == "house"] == [
        "ichigo-watermill",
        "ringo-watermill",
        "windfall",
    ]
    assert len({face["name"] for face in shown["flowers"].values()}) == 92


@pytest.mark.parametrize("edition", GAME.editions.values(), ids=GAME.editions)
def test_only_what_the_rulebook_prints_is_marked_printed(edition):
    shown = GAME.catalogue(edition)
    assert shown["fees"]["origins"]["repeat"] == "printed"
    for card in ("ringo-good-credit", "ringo-regulars"):
        assert shown["abilities"][card]["origins"]["contract_tiles"] == "house"
    for face in (shown["flowers"] | shown["contracts"] | shown["events"]).values():
        ours = {key for key, origin in face["origins"].items() if origin == "house"}
        grafted = face["kind"] == "starter" and face.get("bonus") == {"graft": 1}
        assert set(face["origins"]) - ours == ({"bonus", "charm"} if grafted else set())


def test_an_edition_older_than_a_card_or_a_character_plays_without_them():
    text = re.sub(r"(?m)^(nana-errand|ringo) = .*\n", "", GAME.edition.text)
    with pytest.raises(EditionError, match="nana-errand is missing"):
        GAME.read_edition(text)
    old = GAME.open_edition(text, "old-id")
    state = GAME.new(1, 0, edition=old)
    assert "character ringo" not in [move.id for move in state.legal_moves(0)]
    state.apply(0, "character nana")
    state.apply(0, state.legal_moves(0)[0])
    state = GAME.load(state.dump(), edition=old)
    assert len(state.guide(0).offers) == 6
    assert "nana-errand" not in GAME.catalogue(old)["characters"]["nana"]["cards"]
    assert state.dump()["edition"] == "old-id"
