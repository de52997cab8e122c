from dataclasses import replace

import pytest

from bots.analysis.analyst import analyst_of


@pytest.fixture(autouse=True)
def small_searches(monkeypatch):
    """The method is the same with fewer samples and turns ahead, and the tests are quicker."""
    for name in ("rosalie", "pollinators"):
        monkeypatch.setattr(analyst_of(name), "samples", 2)
    rosalie = analyst_of("rosalie")
    monkeypatch.setattr(rosalie, "planner", replace(rosalie.planner, paths=2, depth=1))
