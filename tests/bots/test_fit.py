from random import Random

import pytest

from bots.fit import Example, fit, ridge
from games import get_game
from tests.bots.by_score import BEAM, ByScore


def test_ridge_recovers_weights_and_keeps_those_it_learns_nothing_of():
    rng = Random(1)
    rows = [(rng.uniform(-50, 50), rng.uniform(-50, 50), 0) for _ in range(500)]
    examples = [Example(0, row, 3 * row[0] - 2 * row[1]) for row in rows]
    assert ridge(examples, [0, 0, 7]) == pytest.approx([3, -2, 7], abs=0.01)
    assert ridge([], [1, 2]) == [1, 2]


def test_fitting_is_repeatable_and_its_weights_are_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(ByScore, "weights_file", tmp_path / "weights.json", raising=False)
    one, other = (fit(get_game("pollinators"), BEAM, 1, 2, seed=1).evaluation for _ in range(2))
    assert one.weights == other.weights != BEAM.evaluation.weights
    one.save()
    for saved, fitted in zip(ByScore.fitted().weights, one.weights, strict=True):
        assert saved == pytest.approx(fitted, abs=0.001)
