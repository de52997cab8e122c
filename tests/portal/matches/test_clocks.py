import pytest
from allauth.account.models import EmailAddress

from portal.accounts.models import Notice, User
from portal.accounts.services import holidays
from portal.core.exceptions import Refusal
from portal.matches.payloads import MatchPayload
from portal.matches.services import moderation
from portal.matches.services.leaving import check_clocks
from portal.matches.services.moves import make_move, undo
from portal.matches.time_controls import DAY, HOUR, Clock
from tests.portal.playing import reread, start, step
from tests.portal.racing import together

LIVE = Clock("live", 300, 20)
DAYS = Clock("days", 3 * DAY, 12 * HOUR)


def times(match):
    return [player["time_left"] for player in MatchPayload(reread(match)).for_seat(None)["players"]]


def end_turn(match, player):
    make_move(match.pk, player, "end", reread(match).seat_of(player).step)


def test_the_increment_is_for_a_turn_not_a_click(ann, bo, wait):
    match = start(ann, bo, clock=LIVE)
    wait(seconds=50)
    plant = next(move for move in reread(match).state.legal_moves(0) if move.kind == "plant")
    make_move(match.pk, ann, plant.id, 0)
    undo(match.pk, ann, 1)
    assert times(match) == [270, 300]
    end_turn(match, ann)
    wait(seconds=5)
    assert times(match) == [270, 315]


def test_a_clock_that_keeps_running_is_not_written(ann, bo, wait):
    match = start(ann, bo, clock=LIVE)
    before = reread(match).seats[0]
    wait(seconds=50)
    plant = next(move for move in reread(match).state.legal_moves(0) if move.kind == "plant")
    after = make_move(match.pk, ann, plant.id, 0).seats[0]
    assert (after.time_left, after.deadline) == (before.time_left, before.deadline)


def test_time_that_the_site_was_down_is_not_charged(ann, bo, wait, work):
    match = start(ann, bo, clock=LIVE)
    wait(hours=2, site_is_up=False)
    assert times(match) == [320, 300]
    work()
    assert (times(match), reread(match).is_playing) == ([320, 300], True)


def test_a_move_stored_after_the_deadline_does_not_lose(ann, bo, wait, work):
    match = start(ann, bo, clock=LIVE)
    wait(seconds=330)
    end_turn(match, ann)
    work()
    assert reread(match).seats[0].left_at is None


def test_on_a_live_clock_a_bot_takes_the_seat(ann, bo, wait, work):
    match = start(ann, bo, clock=LIVE)
    end_turn(match, ann)
    end_turn(match, bo)
    wait(seconds=341)
    work()
    table = reread(match)
    assert table.seats[0].left_at is not None
    assert table.state.to_act() == [1]


def test_in_a_turn_based_game_the_first_timeout_costs_only_the_turn(ann, bo, wait, work):
    match = start(ann, bo, clock=DAYS)
    end_turn(match, ann)
    wait(days=3)
    work()
    table = reread(match)
    assert (table.seats[1].left_at, table.seats[1].bot_level) == (None, "")
    assert table.state.to_act() == [0]
    end_turn(match, ann)
    assert times(match)[1] == 1.5 * DAY
    wait(days=2)
    work()
    assert reread(match).seats[1].left_at is not None


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("attempt", range(4))
def test_a_move_racing_its_clock_has_one_outcome(ann, bo, wait, attempt):
    match = start(ann, bo, clock=LIVE)
    end_turn(match, ann)
    wait(seconds=321)
    actions = [lambda: make_move(match.pk, bo, "end", 0), lambda: check_clocks(match.pk)]
    results = together(*(actions[::-1] if attempt % 2 else actions))
    refused = any(isinstance(result, Refusal) for result in results)
    seat = reread(match).seats[1]
    assert (seat.left_at is not None, seat.step) == ((True, 0) if refused else (False, 1))


def test_paused_clocks_stand_still(ann, bo, wait, work):
    match = start(ann, bo, clock=LIVE)
    moderation.set_paused(match.pk, True)
    wait(hours=1)
    work()
    moderation.set_paused(match.pk, False)
    wait(seconds=10)
    assert times(match) == [310, 300]


def test_a_holiday_stops_turn_based_clocks_within_its_allowance(ann, bo, wait, work):
    slow, live = start(ann, bo, clock=DAYS), start(ann, bo, clock=LIVE)
    holidays.start_holiday(ann, 20)
    work()
    wait(days=20)
    work()
    wait(days=1)
    assert times(slow)[0] == 2 * DAY
    assert not reread(live).is_playing
    with pytest.raises(Refusal, match="1 of your 21"):
        holidays.start_holiday(ann, 2)


def test_one_reminder_comes_before_the_bank_runs_out(ann, bo, wait, work):
    start(ann, bo, clock=DAYS)
    reminders = Notice.objects.filter(user=ann.user, kind="matches.low_clock")
    wait(hours=47)
    work()
    assert reminders.count() == 0
    wait(hours=2)
    work()
    work()
    assert str(reminders.get()) == "You have about 23 h left to move in Pollinators."


@pytest.mark.parametrize(("choice", "emails"), [("each", 2), ("daily", 1), ("never", 0)])
def test_turns_are_emailed_to_those_who_are_away(
    ann, bo, wait, work, settings, mailoutbox, choice, emails
):
    match = start(ann, bo, clock=DAYS)
    settings.HAS_MAIL_SERVER = True
    User.objects.update(turn_emails=choice)
    EmailAddress.objects.create(user=ann.user, email="ann@example.org", verified=True)
    EmailAddress.objects.create(user=bo.user, email="bo@example.org", verified=False)
    for player in (ann, bo, ann):
        for _ in range(2):
            wait(minutes=10)
            work()
        end_turn(match, player)
    assert [email.to for email in mailoutbox] == [["ann@example.org"]] * emails
    assert all(match.get_absolute_url() in email.body for email in mailoutbox)


def test_a_bot_has_no_clock(ann, wait):
    match = start(ann, "bot:easy", clock=LIVE)
    step(match)
    assert times(match)[1] is None
