from dataclasses import replace
from operator import sub
from statistics import fmean

import pytest

from bots import plan
from bots.playing import play_out
from bots.pollinators import VALUE
from bots.pollinators.training import COURSE, random_edition, self_play
from bots.training import Trainer
from games.pollinators import GAME


def test_the_shipped_weights_are_for_the_present_features():
    assert VALUE.network.features == VALUE.feature_names()


def test_a_value_reads_only_what_the_seat_knows_and_ends_as_the_result():
    state = GAME.new(3, 5, edition=GAME.newest_edition)
    for _ in play_out(state, lambda seat: plan("pollinators", "easy", state, seat, 1)):
        assert VALUE.expected(state, 0) == VALUE.expected(state.sample(0, 9), 0)
    assert VALUE.expected(state, 0) == state.result().breakdown[0]


def test_the_value_at_the_deal_is_near_what_medium_goes_on_to_score():
    errors = []
    for seed in range(6):
        state = GAME.new(2, seed, edition=GAME.newest_edition)
        expected = [sum(VALUE.expected(state, seat).values()) for seat in range(2)]
        list(play_out(state, lambda seat, s=state: plan("pollinators", "medium", s, seat, 1)))
        errors += map(sub, expected, state.result().scores)
    assert abs(fmean(errors)) < 8


@pytest.mark.parametrize("number", range(3))
def test_a_random_edition_keeps_the_printed_contents(number):
    faults = GAME.edition_faults(random_edition(number).values)
    assert [fault for fault in faults if "already has this combo" not in fault] == []


def test_a_seed_decides_a_game_of_self_play():
    one, other = (self_play(VALUE, 3) for _ in range(2))
    assert [each.features.tolist() for each in one] == [each.features.tolist() for each in other]


def test_the_course_trains_from_nothing(tmp_path):
    progress = Trainer(replace(COURSE, games=1), tmp_path, seed=1).advance()
    assert progress.points > 0
