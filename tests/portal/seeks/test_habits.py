import pytest

from portal.matches import runtime
from portal.matches.models import Seat
from portal.matches.services import leaving, moderation
from portal.matches.time_controls import CLOCK_PRESETS, HOUR
from portal.seeks.habits import habits_of
from portal.seeks.templatetags.seeks import roughly
from tests.portal.playing import reread, start, step


def test_timeouts_and_aborts_count_against_the_player_who_caused_them(api, ann, bo):
    moderation.end_by_ruling(start(ann, bo).pk, [1, 2])
    leaving.resign(start(ann, bo).pk, ann)
    late = start(ann, bo, clock=CLOCK_PRESETS["days"])
    Seat.objects.filter(match=late, player=ann).update(deadline=-1)
    leaving.check_clocks(late.pk)
    leaving.resign(start(ann, "bot:easy").pk, ann)
    start(ann, bo)
    found = [api().get(f"/api/v1/players/{name}/habits/").json() for name in ("ann", "bo")]
    assert [(each["reliable_games"], each["games"]) for each in found] == [(1, 3), (1, 1)]


def test_speed_is_the_time_for_which_a_game_waits(ann, bo, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(runtime, "site_time", lambda: now[0])
    match = start(ann, bo)
    for seat, hours in ((0, 2), (1, 5), (0, 4)):
        now[0] += hours * HOUR
        while reread(match).seats[seat].waited:
            step(match, seat)
    assert habits_of(ann).turn_based_seconds == 3 * HOUR
    assert (habits_of(bo).turn_based_seconds, habits_of(bo).live_seconds) == (5 * HOUR, None)


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.3, "a second"), (95, "95 seconds"), (5 * HOUR + 60, "5 hours")]
)
def test_a_duration_is_rounded_to_one_unit(seconds, text):
    assert roughly(seconds) == text
