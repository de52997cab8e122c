"""The trainer, on a game of one rule: a stake of 1 to 3 points is paid in each round left."""

from random import Random

import numpy as np
import pytest

from bots.network import Network
from bots.training import Course, Recorder, Trainer
from bots.training.episodes import examples
from bots.value import Observation, ValueFunction, matrix, packed


def seen(stake, rounds_left, banked=0):
    return Observation(packed({"stake": stake, "rounds left": rounds_left}), [banked])


class Annuity(ValueFunction):
    categories = ("income",)

    @classmethod
    def feature_names(cls):
        return ("stake", "rounds left")

    def observe(self, state, seat):
        return seen(*state)


def self_play(value, seed):
    stake, recorder = Random(seed).randint(1, 3), Recorder()
    for paid in range(4):
        recorder.played(seen(stake, 4 - paid, stake * paid))
    return [recorder.finish([4 * stake])]


COURSE = Course(Annuity, self_play, generations=30, games=6, width=8, rates=(0.02, 0.002))


def trained(folder, generations, seed=1):
    trainer = Trainer(COURSE, folder, seed)
    while trainer.generation < generations:
        trainer.advance()
    return trainer.network


def test_it_learns_an_income_times_the_rounds_left(tmp_path):
    value = Annuity(trained(tmp_path, 30))
    points = value.points([seen(3, 4), seen(1, 2, banked=2), seen(2, 1, banked=6)])
    assert points.ravel() == pytest.approx([12, 4, 8], abs=0.5)


def test_a_run_that_was_stopped_ends_as_one_that_was_not(tmp_path):
    trained(tmp_path / "stopped", 3)
    resumed, whole = trained(tmp_path / "stopped", 6), trained(tmp_path / "whole", 6)
    for name, array in whole.weights.items():
        assert np.array_equal(resumed.weights[name], array)
    assert len(list((tmp_path / "stopped").glob("games-*"))) == 3


def test_a_run_from_trained_weights_keeps_what_they_knew_even_if_resumed(tmp_path):
    start, positions = trained(tmp_path / "first", 30), [seen(3, 4), seen(1, 2)]
    known = Annuity(start).points(positions)
    for _ in range(3):
        trainer = Trainer(COURSE, tmp_path / "second", seed=2, start=start)
        trainer.advance()
        assert Annuity(trainer.network).points(positions) == pytest.approx(known, abs=0.02)


def test_the_checkpoint_of_another_seed_is_refused(tmp_path):
    trained(tmp_path, 1)
    with pytest.raises(ValueError, match="another seed"):
        Trainer(COURSE, tmp_path, seed=2)


@pytest.mark.parametrize(("decay", "first"), [(0, 1), (0.5, 1 + 0.25 * 2), (1, 1 + 2)])
def test_targets_blend_later_gains_and_leave_out_what_exploring_brought(decay, first):
    silent = Network.untrained(Annuity.feature_names(), 1, 2, seed=0)
    silent.weights["last"][:] = 0
    recorder = Recorder()
    recorder.played(seen(1, 2))
    recorder.played(seen(1, 1, banked=1))
    recorder.explored(seen(2, 1, banked=50))
    features, targets = examples(silent, [recorder.finish([52])], decay)
    assert np.array_equal(features, matrix([seen(1, 2).features, seen(2, 1).features]))
    assert targets.ravel() == pytest.approx([first, 2])
