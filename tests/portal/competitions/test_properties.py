"""Whole competitions, with players leaving and coming back at random."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from portal.competitions.outcomes import Outcome
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import entries
from portal.competitions.services.lifecycle import locked
from portal.competitions.services.steps.fixtures import settle
from portal.core.exceptions import Conflict
from tests.portal.competitions.playing import in_play, points


def play_at_random(competition, chance):
    with locked(competition):
        for fixture in in_play(competition):
            count = len(fixture.seated())
            places = iter(chance.choice([chance.sample(range(1, count + 1), count), [1] * count]))
            outcomes = [Outcome(None if s.absent else next(places)) for s in fixture.sides.all()]
            settle(competition, fixture, outcomes)


def leave_and_perhaps_rejoin(competition, olive, chance):
    leaver = chance.choice(list(competition.entries.active().in_order())).player
    before = points(competition)[leaver.name]
    entries.withdraw(competition, olive, leaver)
    if chance.random() < 0.5:
        with suppress(Conflict):  # It may have ended, or be a knockout under way.
            entries.add_entrant(competition, olive, player=leaver.handle)
    rounds_since = competition.fixtures.filter(sides__entry__player=leaver).last()
    if rounds_since is None or not rounds_since.is_bye:
        assert points(competition)[leaver.name] == before


def check_seating(competition):
    byes = Counter()
    for round in competition.rounds.all():
        fixtures = list(round.fixtures.listed())
        for fixture in fixtures:
            sides = fixture.sides.all()
            assert len({side.entry for side in sides}) == len(sides) <= competition.seats
        if competition.format.has_divisions:
            continue
        field = [side.entry for fixture in fixtures for side in fixture.sides.all()]
        assert len(set(field)) == len(field)
        resting = [side.entry for each in fixtures if each.is_bye for side in each.sides.all()]
        assert all(byes[one] <= byes[other] for one in resting for other in set(field) - {*resting})
        byes.update(resting)


@pytest.mark.parametrize("kind", ["swiss", "knockout", "round_robin", "league"])
@settings(
    derandomize=True,
    deadline=None,
    max_examples=6,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(entrants=st.integers(2, 11), seats=st.integers(2, 4), seed=st.integers(0, 999))
@example(entrants=70, seats=4, seed=0)
def test_every_competition_ends_with_a_full_ranking(make, olive, kind, entrants, seats, seed):
    chance = random.Random(seed)
    if kind == "round_robin":
        entrants = min(entrants, 13)  # Its seating is tested up to 70 without the database.
    options = {"round_count": 3, "advance": chance.randint(1, min(2, seats - 1)), "waves": 2}
    with transaction.atomic():
        competition = make(kind, guests=entrants, seats=seats, repeats=False, **options)
        while competition.is_running:
            if chance.random() < 0.6 and competition.entries.active().exists():
                leave_and_perhaps_rejoin(competition, olive, chance)
            play_at_random(competition, chance)

        check_seating(competition)
        tables = rankings(competition)
        assert competition.status == "finished"
        assert sum(len(table.rows) for table in tables) == entrants
        for table in tables:
            assert [row.entry.rank for row in table.rows] == list(range(1, len(table.rows) + 1))
        transaction.set_rollback(True)
