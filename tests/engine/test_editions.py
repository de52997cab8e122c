import msgspec
import pytest

from engine.editions import EditionError, open_edition, read_edition

TEXT = """
name = "first"
cards = [{ cost = 1, points = 2 }, { cost = 3, points = 4 }]

[origins]
"cards" = "house"
"cards.*.cost" = "inferred"
"cards.1.cost" = "printed"
"""


class Card(msgspec.Struct, frozen=True):
    cost: int
    points: int


class Values(msgspec.Struct, frozen=True):
    cards: tuple[Card, ...]


def read(text):
    return read_edition(text, Values, lambda v: ["cards: none"] * (not v.cards))


def test_the_id_follows_the_values_and_not_the_layout():
    edition = read(TEXT)
    assert edition.values.cards[1] == Card(3, 4)
    assert edition.id.startswith("first-")
    assert read(f"# A comment.\n{TEXT}").id == edition.id
    assert read(TEXT.replace("points = 4", "points = 5")).id != edition.id


def test_the_most_exact_origin_decides():
    paths = ["cards.0.points", "cards.0.cost", "cards.1.cost", "boards"]
    assert [read(TEXT).origin(path) for path in paths] == ["house", "inferred", "printed", None]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("cards = [", "cards = [[", "file: not valid TOML"),
        ('"first"', '"First Edition"', "name: needs"),
        ('name = "first"', "", "name: needs"),
        ("cost = 3", 'cost = "3"', "cards.1.cost: Expected `int`, got `str`"),
        ("[origins]", "[sources]", "origins: this table is missing"),
        ('"house"', '"guessed"', "origins.cards: must be printed, inferred or house"),
        ('"cards" = "house"', "", "cards.0.points: has no entry in [origins]"),
        ("[{ cost = 1, points = 2 }, { cost = 3, points = 4 }]", "[]", "cards: none"),
    ],
)
def test_a_fault_names_its_key_and_cause(old, new, fault):
    with pytest.raises(EditionError) as raised:
        read(TEXT.replace(old, new))
    assert any(found.startswith(fault) for found in raised.value.faults)


def test_every_value_of_the_wrong_shape_is_named():
    with pytest.raises(EditionError) as raised:
        read(TEXT.replace("cost = 1", "cost = 1.5").replace(", points = 4", ""))
    assert raised.value.faults == (
        "cards.0.cost: Expected `int`, got `float`",
        "cards.1.points: is missing",
    )


def test_a_new_optional_field_changes_the_id_only_where_it_is_used():
    class LaterCard(Card, frozen=True):
        bonus: dict[str, int] = {}

    class LaterValues(msgspec.Struct, frozen=True):
        cards: tuple[LaterCard, ...]
        rounds: int = 4

    assert open_edition(TEXT, LaterValues).id == read(TEXT).id
    assert open_edition(f"rounds = 5\n{TEXT}", LaterValues).id != read(TEXT).id


def test_a_stored_edition_keeps_its_id_and_is_not_checked_again():
    unchecked = TEXT.replace('"cards" = "house"', "")
    assert open_edition(unchecked, Values, "first-0123456789").id == "first-0123456789"


def test_a_file_of_another_game_gets_one_fault():
    with pytest.raises(EditionError) as raised:
        read(TEXT.replace("cards = [", "dice = ["))
    assert raised.value.faults == (
        "file: it has none of this game's tables. Is it for another game?",
    )
