import pytest

from engine.intervals import wilson


# From Newcombe 1998, Statistics in Medicine 17:857.
@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_published_intervals(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_the_ends_are_exact():
    assert (wilson(0, 7)[0], wilson(7, 7)[1], wilson(0, 0)) == (0, 1, (0, 1))


def test_more_successes_than_trials_are_refused():
    with pytest.raises(ValueError, match="3 successes in 2 trials"):
        wilson(3, 2)
