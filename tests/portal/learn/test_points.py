import pytest

from engine import Points
from games import get_game
from portal.learn.models import Ledger
from portal.learn.queries.points import by_category
from portal.matches.services.ending import finish_with_places
from portal.matches.services.locking import locked
from portal.records.models import Record
from tests.portal.playing import play_out, record, start


@pytest.fixture
def finished(ann, work):
    return play_out(start(ann, "bot:easy"), work)


def points(api, finished):
    return api().get(f"/api/v1/records/{finished.public_id}/points/").json()


def test_a_record_traces_each_seats_points_and_shows_its_garden(api, client, finished):
    seats = points(api, finished)["seats"]
    scores = [placing.score for placing in finished.placings.all()]
    assert [sum(entry["points"] for entry in seat) for seat in seats] == scores
    page = client.get(finished.get_absolute_url()).text
    assert page.count('data-figure="garden"') == 2
    assert seats[1][0]["source"] in page


@pytest.mark.parametrize(
    ("rounds", "timing"),
    [
        ([None, None], ""),
        ([3, 3], "In round 3"),
        ([3, 3, 5, None], "4 in round 3, 2 in round 5, 2 at the end"),
    ],
)
def test_a_source_says_when_it_scored(rounds, timing):
    entries = [Points(round, "contracts", "Tea Room", 2) for round in rounds]
    (category,) = by_category(get_game("rosalie"), entries)
    assert [(each.points, each.timing) for each in category.sources] == [(2 * len(rounds), timing)]


def test_an_older_record_is_traced_by_replaying_it(api, finished, work):
    traced = points(api, finished)
    Ledger.objects.all().delete()
    assert points(api, finished) == {"status": "pending", "seats": []}
    work()
    assert points(api, finished) == traced


@pytest.mark.parametrize("change", ["seed", "result"])
def test_one_that_replays_differently_says_so(api, client, finished, work, change):
    Ledger.objects.all().delete()
    if change == "seed":
        finished.seed = "f" * 32
        finished.save()
    else:
        finished.placings.update(breakdown={"flowers": 1})
    assert "being traced" in client.get(finished.get_absolute_url()).text
    work()
    assert points(api, finished)["status"] == "unavailable"
    assert "cannot be traced" in client.get(finished.get_absolute_url()).text


def test_a_game_that_was_not_played_out_has_no_trace(api, ann, bo):
    with locked(start(ann, bo).pk) as table:
        finish_with_places(table, [1, 2], Record.Source.ADJUDICATED)
    assert points(api, table.match.record)["status"] == "unavailable"
    assert points(api, record(ann, bo))["status"] == "unavailable"
