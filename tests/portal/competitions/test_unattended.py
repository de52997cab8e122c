"""A small club on real workers. `python -m benchmarks.unattended` runs one of full size."""

import os

import pytest

from tests.portal.competitions.unattended import Size, Unattended
from tests.services import PostgreSQL, Redis
from tests.site import Site

SMALL = Size(
    entrants=6,
    leavers=1,
    joiners=1,
    league={"seats": 2, "division_size": 3, "promoted": 1},
    tournaments=[
        (4, {"kind": "swiss", "round_count": 1, "final_table": True}),
        (3, {"kind": "round_robin", "seats": 2}),
        (3, {"kind": "knockout", "seats": 2}),
    ],
    ladder=2,
    season_break=2,
)


@pytest.mark.skipif(
    "REDIS_URL" not in os.environ, reason="It runs with the tests on PostgreSQL and Redis."
)
def test_bots_play_every_kind_of_competition_to_its_end(tmp_path):
    with (
        PostgreSQL() as database,
        Redis() as redis,
        Site(tmp_path, DATABASE_URL=database.url, REDIS_URL=redis.url) as site,
    ):
        Unattended(site, SMALL).run()
