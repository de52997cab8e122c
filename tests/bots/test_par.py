import pytest

from bots import par
from games import all_games, get_game

SOLO_GAMES = [game for game in all_games() if game.solo_ranks]


def test_par_is_read_off_the_line_through_the_games():
    courses = [[final // 50, final // 2 - 110, final] for final in (100, 200, 400)]
    assert list(par.estimate("rosalie", courses).values()) == [[4, 4], [5, 15], [6, 40]]


@pytest.mark.parametrize("courses", [[[9, 100], [3, 300]], [[6, 200], [6, 200]]])
def test_a_higher_rank_never_has_a_lower_par(courses):
    assert list(par.estimate("rosalie", courses).values()) == [[6]] * 3


def test_a_course_has_each_round_and_then_the_final_score():
    game = get_game("rosalie")
    *held, final = par.play_course(game.name, game.edition, 0)
    assert len(held) == 7
    assert held[0] < held[-1] != final


@pytest.mark.parametrize("game", SOLO_GAMES, ids=lambda game: game.name)
def test_each_shipped_edition_has_its_par(game):
    editions = {edition.id for edition in game.editions.values()}
    assert set(par.shipped(game.name)) == editions, f"Run: python -m bots.par {game.name}"
