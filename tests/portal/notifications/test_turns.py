"""The notice that it is your turn."""

import pytest
from django.utils import timezone

from portal.matches.models import Watcher
from portal.matches.realtime import presence
from portal.matches.services import moderation
from portal.matches.time_controls import CLOCK_PRESETS, Clock
from tests.portal.notifications.news import listed
from tests.portal.playing import reread, start, step

DAYS = CLOCK_PRESETS["days"]
TURN = "It is your turn in Pollinators, against bo."


def turns(player):
    return [text for text in listed(player) if "your turn" in text]


def end_turn(match, seat):
    while reread(match).seats[seat].waited:
        step(match, seat)


def look(match, seat):
    Watcher.objects.create(match=match, seat=seat, channel=f"tab{seat}", seen_at=timezone.now())


@pytest.mark.parametrize("clock", [DAYS, None, Clock("live", 600, 10)])
def test_a_turn_is_announced_once_and_withdrawn_when_it_ends(ann, bo, phone_of, work, clock):
    match = start(ann, bo, clock=clock)
    phone = phone_of(ann)
    work()
    work()
    [message] = phone.messages
    path = match.get_absolute_url()
    assert [message[key] for key in ("body", "url", "tag", "badge")] == [TURN, path, path, 1]
    assert (turns(ann), turns(bo)) == ([TURN], [])
    end_turn(match, 0)
    work()
    assert (turns(ann), len(turns(bo))) == ([], 1)
    end_turn(match, 1)
    work()
    assert phone.texts == [TURN, TURN]


def test_nobody_is_called_back_to_a_bot_unless_a_clock_of_days_runs(ann, bo, work):
    start(ann, "bot:easy")
    start(bo, "bot:easy", clock=DAYS)
    work()
    assert (turns(ann), turns(bo)) == ([], ["It is your turn in Pollinators, against Easy bot."])


def test_nothing_is_pushed_about_a_table_that_is_on_screen(ann, bo, phone_of, work):
    phone = phone_of(ann)
    match = start(ann, bo, clock=DAYS)  # This tells ann that it has begun.
    look(match, 0)
    work()
    assert (phone.requests, turns(ann)) == ([], [])
    presence.set_hidden("tab0", True)
    work()
    assert phone.texts == [TURN]


def test_looking_at_one_table_silences_no_other(ann, bo, phone_of, work):
    look(start(ann, bo, clock=DAYS), 0)
    other = start(ann, bo, clock=DAYS)
    phone = phone_of(ann)
    work()
    assert [(each["url"], each["badge"]) for each in phone.messages] == [
        (other.get_absolute_url(), 2)
    ]


def test_a_turn_taken_in_quiet_hours_is_never_sent(ann, bo, api, phone_of, mailed, later):
    match = start(ann, bo, clock=DAYS)
    phone = phone_of(ann)
    quiet = {"quiet_from": "11:00", "quiet_until": "13:00", "topics": {"starts": {"email": False}}}
    api(ann).patch("/api/v1/me/notifications/", quiet)
    later(minutes=10)
    later(minutes=10)
    end_turn(match, 0)
    later(hours=1)
    assert (phone.requests, mailed) == ([], [])


def test_waiting_games_share_one_email(ann, bo, api, mailed, later):
    api(ann).patch("/api/v1/me/notifications/", {"topics": {"starts": {"email": False}}})
    matches = [start(ann, bo, clock=DAYS) for _ in range(2)]
    for _ in range(3):
        later(minutes=10)
    [email] = mailed
    assert all(match.get_absolute_url() in email.body for match in matches)


def test_a_substitute_takes_over_the_notice(ann, bo, cy, work):
    match = start(ann, bo, clock=DAYS)
    work()
    moderation.substitute(match.pk, 0, cy)
    work()
    assert (turns(ann), turns(cy)) == ([], [TURN])


@pytest.mark.parametrize("clock", [DAYS, None])
def test_the_result_replaces_the_games_last_notification(ann, bo, phone_of, work, clock):
    match = start(ann, bo, clock=clock)
    end_turn(match, 0)
    end_turn(match, 1)
    phones = [phone_of(ann), phone_of(bo)]
    look(match, 1)
    moderation.end_by_ruling(match.pk, [1, 2])
    work()
    [message] = phones[0].messages
    assert message["body"] == "Your game of Pollinators has ended."
    assert message["url"] == reread(match).match.record.get_absolute_url()
    assert (message["tag"], phones[1].messages) == (match.get_absolute_url(), [])
