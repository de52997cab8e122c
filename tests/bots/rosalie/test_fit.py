import json

import numpy as np
import pytest

from bots.rosalie import fit
from bots.rosalie.appraisal import Appraiser
from bots.rosalie.evaluation import GARDEN, HOLDINGS, RosalieEvaluation
from tests.games.rosalie.scenes import Scene, contract, flower, hybrid


def test_a_value_is_the_weighted_sum_of_the_features_that_are_fitted():
    evaluation = RosalieEvaluation.fitted()
    assert tuple(json.loads(evaluation.weights_file.read_text())) == evaluation.names
    scene = Scene(
        round=4,
        garden=[flower(care=2), hybrid(vp=5)],
        contracts=[[contract()]],
        cards=["kodemari-rebate", "kodemari-offcuts"],
        abilities=["kodemari-rebate", "bouquet"],
    ).turn("hire")
    appraiser = Appraiser(evaluation, scene.table, 0)
    vp, features = appraiser.features(scene.table)
    assert list(features)[: len(HOLDINGS | GARDEN)] == list(HOLDINGS | GARDEN)
    weights = dict(zip(evaluation.names, evaluation.weights[appraiser.stage], strict=True))
    total = vp + sum(weights[name] * amount for name, amount in features.items())
    assert appraiser.value(scene.table) == pytest.approx(total)


def test_stages_are_drawn_together_by_their_stiffness():
    grams, moments = np.ones((3, 1, 1)), np.array([[0.0], [0.0], [8.0]])
    assert fit.solve_smoothly(grams, moments, np.zeros(1)).ravel() == pytest.approx([0, 0, 8])
    assert fit.solve_smoothly(grams, moments, np.ones(1)).ravel() == pytest.approx([1, 2, 5])


def test_fitting_is_repeatable(monkeypatch):
    monkeypatch.setattr(fit, "SEAT_COUNTS", (1,))
    guess = RosalieEvaluation.unfitted()
    one, other = (next(fit.generations(guess, 1, 1, seed=1, jobs=1))[0] for _ in range(2))
    assert one.weights == other.weights != guess.weights
