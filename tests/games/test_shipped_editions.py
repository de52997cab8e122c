import pytest

from engine import SetupError
from games import all_games

RELEASED = {
    "rosalie": ["first-edition-fb7eb8557b", "second-edition-d70c465b10"],
    "pollinators": ["first-4048739b21", "second-ad1fb8b2cc"],
}

pytestmark = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


def test_released_editions_keep_their_ids(game):
    released = RELEASED.get(game.name, [])
    assert [edition.id for edition in game.editions.values()][: len(released)] == released


def test_every_shipped_edition_passes_the_full_check(game):
    for name, edition in game.editions.items():
        checked = game.read_edition(edition.text)
        assert (checked.name, checked.id) == (name, edition.id)


def test_new_keeps_to_the_first_edition_and_load_finds_any(game):
    first, *_ = game.editions.values()
    assert game.edition is first
    assert game.new(2).dump()["edition"] == first.id
    for edition in game.editions.values():
        dump = game.new(2, edition=edition).dump()
        assert game.load(dump).dump() == dump
    with pytest.raises(SetupError, match="needs the edition boxed-0123456789"):
        game.load(dump | {"edition": "boxed-0123456789"})
