import pickle

import pytest

from engine import Rank, SetupError
from engine.moves import move
from engine.results import places_by
from games import get_game

GAME = get_game("pollinators")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"seats": 5}, "for 2 to 4 players, not 5"),
        ({"seats": "2"}, "for 2 to 4 players"),
        ({"seats": 2, "seed": -1}, "A seed is a whole number"),
        ({"seats": 2, "seed": 2**128}, "A seed is a whole number"),
        ({"seats": 2, "options": {"fast": True}}, "no option 'fast'"),
        ({"seats": 2, "options": {"first_seat_starts": 1}}, "true or false"),
    ],
)
def test_a_bad_set_up_is_refused(arguments, reason):
    with pytest.raises(SetupError, match=reason):
        GAME.new(**arguments)


@pytest.mark.parametrize(
    ("change", "reason"), [({"game": "chess"}, "not a saved game"), ({"format": 99}, "newer")]
)
def test_a_foreign_dump_is_refused(change, reason):
    with pytest.raises(SetupError, match=reason):
        GAME.load(GAME.new(2).dump() | change)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(SetupError, match=r"There are: .*pollinators"):
        get_game("chess")


def test_a_solo_score_earns_the_highest_rank_that_it_reaches(monkeypatch):
    monkeypatch.setattr(GAME, "solo_ranks", (Rank("Seed", None), Rank("Bud", 10)))
    assert [GAME.solo_title(score) for score in (-5, 9, 10)] == ["Seed", "Seed", "Bud"]


def test_a_move_stays_interned_across_processes():
    steal = move("steal", "bee", 2)
    assert steal.id == "steal bee 2"
    assert pickle.loads(pickle.dumps(steal)) is steal


def test_tied_keys_share_a_place():
    assert places_by([5, 9, 9, 1]) == (3, 1, 1, 4)
