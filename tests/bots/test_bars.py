import pytest

from bots.arena import bars
from engine import SetupError
from games.rosalie import GAME
from games.rosalie.rules.steps import EFFECTS


@pytest.fixture(autouse=True)
def one_sample_game(monkeypatch):
    monkeypatch.setattr(bars, "SAMPLE_GAMES", 1)


def accepts(words):
    try:
        bars.check_bar(GAME.name, GAME.edition, words)
    except SetupError:
        return False
    return True


def test_every_kind_of_move_can_be_barred_however_rare():
    assert [kind for kind in EFFECTS if not accepts(kind)] == []


@pytest.mark.parametrize(
    "words", ["use cuttings", "skill green-fingers", "sell blue", "research 2"]
)
def test_a_bar_may_name_what_is_chosen(words):
    assert accepts(words)


@pytest.mark.parametrize("words", ["", "sel", "skill bouqet", "research 99"])
def test_a_misspelt_bar_is_refused(words):
    assert not accepts(words)


@pytest.mark.parametrize("words", ["skill ringo", "sell bouquet", "use bouquet", "skill name"])
def test_real_words_that_make_no_move_are_refused(words):
    assert not accepts(words)


def test_the_refusal_suggests_a_rare_kind():
    with pytest.raises(SetupError, match="Did you mean 'waive'"):
        bars.check_bar(GAME.name, GAME.edition, "waiv")
