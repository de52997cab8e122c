import numpy as np
import pytest

from bots.network import Network

NAMES = ("rain", "sun", "frost")


@pytest.fixture
def network():
    """With no weight left at 0, so that every path counts."""
    made, rng = Network.untrained(NAMES, 2, 4, seed=1).astype(np.float64), np.random.default_rng(2)
    for array in made.weights.values():
        array += rng.normal(0, 0.3, array.shape)
    return made


@pytest.fixture
def rows():
    return np.random.default_rng(3).normal(size=(5, len(NAMES)))


def test_its_gradients_are_the_slopes_of_its_output(network, rows):
    pull = np.random.default_rng(4).normal(size=(len(rows), 2))
    for name, gradient in network.gradients(network.forward(rows), pull).items():
        for index in np.ndindex(gradient.shape):
            before = (network(rows) * pull).sum()
            network.weights[name][index] += 1e-7
            slope = ((network(rows) * pull).sum() - before) / 1e-7
            assert gradient[index] == pytest.approx(slope, abs=1e-3)


def test_rescaling_its_inputs_leaves_its_estimates_alone(network, rows):
    rescaled = network.rescaled(np.array([1.0, -1, 0]), np.array([2.0, 0.5, 1]))
    assert rescaled(rows) == pytest.approx(network(rows))


def test_features_are_matched_by_name_and_a_new_one_has_no_effect(network, rows):
    wider = network.with_features(("frost", "hail", "rain", "sun"))
    reordered = np.column_stack([rows[:, 2], np.full(len(rows), 5.0), rows[:, :2]])
    assert wider(reordered) == pytest.approx(network(rows))


def test_an_input_far_beyond_all_that_it_has_seen_counts_as_the_limit(network):
    assert network(np.array([[1e6, 0, 0]])) == pytest.approx(network(np.array([[8.0, 0, 0]])))


def test_it_is_loaded_as_it_was_saved(network, rows, tmp_path):
    network.save(tmp_path / "weights.npz")
    loaded = Network.load(tmp_path / "weights.npz")
    assert loaded.features == NAMES
    assert loaded(rows) == pytest.approx(network(rows), abs=1e-3)
