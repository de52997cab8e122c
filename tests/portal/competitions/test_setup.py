import json
from datetime import UTC, datetime, timedelta
from io import StringIO
from itertools import combinations

import pytest
from django.core.management import CommandError, call_command

from portal.competitions.services import entries, setup, validation
from portal.core.exceptions import Conflict, Refusal
from portal.matches.time_controls import CLOCK_PRESETS
from tests.portal.competitions.playing import log


@pytest.mark.parametrize(
    ("kind", "settings", "reason"),
    [
        ("league", {"division_size": 3}, "size of a division must be from 4 to 24"),
        ("league", {"promoted": 4}, "In tier 2, 4 would go up and 4 down"),
        ("league", {"tier_widths": [1, 4]}, "In tier 1, 0 would go up and 8 down"),
        ("league", {"tier_widths": [0]}, "A tier holds 1 to 26"),
        ("league", {"points": [3, 2, 1]}, "Tables of 4 need 4 points values"),
        ("league", {"points": [1, 2, 3, 4]}, "A worse place cannot earn more"),
        ("league", {"points": [float("nan")] * 4}, "Points are from 0"),
        ("league", {"clock": CLOCK_PRESETS["live"]}, "must be turn-based"),
        ("swiss", {"bye_points": 11}, "A bye cannot earn more"),
        ("swiss", {"seats": 1}, "seats must be from 2"),
        ("swiss", {"round_length": timedelta(0)}, "from 5 minutes to 365 days"),
        ("swiss", {"starts_at": datetime(2001, 1, 1, tzinfo=UTC)}, "must be in the future"),
        ("swiss", {"over_the_table": True, "unfinished": "played_out"}, "A bot cannot finish"),
        ("swiss", {"check_in": timedelta(hours=1)}, "set a start time"),
        ("swiss", {"edition": "deluxe"}, "no edition called 'deluxe'"),
        ("knockout", {"seats": 2, "advance": 2}, "nobody is knocked out"),
        ("round_robin", {"capacity": 100}, "The cap must be from 2 to 72"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_the_reason(make, kind, settings, reason):
    with pytest.raises(Refusal, match=reason):
        make(kind, start=False, **settings)


@pytest.mark.parametrize(
    ("seats", "points", "bye"), [(2, [1, 0], 1), (3, [10, 5, 1], 5), (4, [10, 6, 3, 1], 5)]
)
def test_the_usual_points(make, seats, points, bye):
    cup = make("swiss", seats=seats, start=False)
    assert (cup.points, cup.bye_points) == (points, bye)


def test_the_expected_length_is_told_at_set_up(club):
    league = setup.draft(club, kind="league", game="rosalie", waves=2)
    assert validation.outline(league, 45) == (
        "45 entrants make 7 divisions of 6 or 7, with up to 4 games each, in 2 waves. "
        "That takes at most 84 days."
    )


def test_the_terms_of_play_are_settled_once_it_begins(make, olive):
    cup = make("swiss", guests=4)
    with pytest.raises(Conflict, match="settled: bye points, points"):
        setup.change_competition(cup, olive, points=[4, 3, 2, 0], bye_points=2)
    setup.change_competition(cup, olive, name="Plate", seats=4)
    assert log(cup)[-1] == "Changed the settings: name."


def test_bots_enter_only_where_they_are_allowed(make, olive, person):
    robot = person("robot", is_bot=True)
    with pytest.raises(Refusal, match="does not allow bots"):
        entries.enter(make("swiss", start=False), robot)
    cup = make("swiss", allow_bots=True, start=False)
    entries.enter(cup, robot)
    entries.add_entrant(cup, olive, player="bot:easy")
    assert cup.entries.active().count() == 2


def schedule(*arguments):
    printed = StringIO()
    call_command("schedule", *arguments, stdout=printed)
    return printed.getvalue()


def test_schedule_prints_a_plan_without_a_database():
    rounds = json.loads(schedule("--players=15", "--seats=3", "--rounds=7", "--json"))["rounds"]
    pairs = [pair for tables in rounds for t in tables for pair in combinations(sorted(t), 2)]
    assert sorted(pairs) == list(combinations(range(1, 16), 2))
    assert "  Bye: 5\n" in schedule("--players=5", "--seats=4", "--rounds=1")


def test_schedule_refuses_nonsense_plainly():
    with pytest.raises(CommandError, match="--seats must be from 2 to 10"):
        schedule("--players=8", "--seats=1", "--rounds=3")
