"""A cardboard game is recognised when it also arrives in a file."""

from datetime import UTC, datetime, timedelta

import pytest

from portal.competitions.services import entries
from portal.imports.services import lifecycle
from portal.records.models import Record
from tests.portal.competitions import duplicates
from tests.portal.nights.club_life import record


@pytest.fixture
def bring(club, olive, work):
    def bring(*games, game="pollinators"):
        """Import games of ann and bo, each a day of March with their two scores."""
        rows = [
            f"{number},2027-03-{day:02},{name},{score}\n"
            for number, (day, *scores) in enumerate(games, 1)
            for name, score in zip(("ann", "bo"), scores, strict=True)
        ]
        content = f"game,date,player,score\n{''.join(rows)}".encode()
        batch = lifecycle.upload(club, game, "night.csv", content, olive)
        lifecycle.advance(batch.pk)
        batch.refresh_from_db()
        lifecycle.confirm(batch)
        work()
        return batch

    return bring


@pytest.mark.parametrize(
    "entered",
    [datetime(2027, 3, 4, 20), datetime(2027, 3, 5, 4), datetime(2027, 3, 3, 23)],
    ids=["London", "an evening in California", "a morning in Sydney"],
)
def test_the_file_gives_its_local_day(club, olive, members, clock, bring, entered):
    members("ann bo")
    clock.move_to(entered.replace(tzinfo=UTC))
    record(club, olive, ann=30, bo=20)
    clock.shift(timedelta(days=9))
    bring((4, 30, 20), (4, 11, 12), (11, 30, 20))
    assert sorted(Record.objects.values_list("source", flat=True)) == [*["imported"] * 2, "table"]


def test_a_file_that_comes_before_the_confirmation(club, members, clock, bring, work):
    ann, bo = members("ann bo")
    record(club, ann, ann=30, bo=20)
    batch = bring((1, 30, 20))
    game = record(club, bo, ann=30, bo=20)
    game.refresh_from_db()
    assert list(Record.objects.all()) == [game.record]

    lifecycle.take_back(batch)
    work()
    assert list(Record.objects.all()) == [game.record]


def test_a_file_is_never_matched_with_a_sealed_game(club, make, members, clock, bring):
    """Otherwise an organiser could find a rival's score by importing guesses."""
    ann, _ = members("ann bo")
    season = make("duplicate", 1, game="rosalie")
    entries.enter(season, ann)
    duplicates.attempt(season, ann, 150)
    bring((1, 149, 20), (1, 150, 21), game="rosalie")
    assert Record.objects.filter(source="imported").count() == 2
