from datetime import datetime, timedelta

import pytest

from portal.clubs.services import membership
from portal.nights.models import Night, Series
from portal.nights.services import answers, attendance, planning
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.nights.club_life import plan, told

NIGHTS = "/api/v1/clubs/rose-growers/nights/"
WEEKLY = {"name": "Thursdays", "time_zone": "Europe/London", "repeat": "weekly"}

pytestmark = pytest.mark.usefixtures("clock")


def starts(series, count):
    return [f"{each.local_start:%d %b %H:%M}" for each in series.nights.all()[:count]]


def queue(night):
    return [(str(each), each.waiting) for each in night.answers.filter(reply="yes")]


@pytest.mark.parametrize("start", ["2027-03-25T19:00", "2027-03-25T14:00:00-05:00"])
def test_it_keeps_its_local_hour_when_the_clocks_change(api, club, olive, start):
    for _ in range(2):
        assert api(olive).post(NIGHTS, WEEKLY | {"starts_at": start}).status_code == 201
    listed = [each["starts_at"] for each in api().get(NIGHTS).json()["results"]]
    assert listed[:2] == ["2027-03-25T19:00:00Z", "2027-04-01T19:00:00+01:00"]
    assert len(listed) == 54


@pytest.mark.parametrize(
    "fault",
    [
        {"time_zone": "../etc"},
        {"repeat": "daily"},
        {"starts_at": "9999-12-31T23:00-12:00"},
        {"ends_on": "2027-01-01"},
        {"name": "a\u202eb"},
    ],
)
def test_faulty_settings_are_refused(api, club, olive, fault):
    answer = api(olive).post(NIGHTS, WEEKLY | {"starts_at": "2027-03-25T19:00"} | fault)
    assert (answer.status_code, Series.objects.count()) == (400, 0)


def test_nights_are_added_as_time_passes_until_the_last_day(club, clock, work):
    series = plan(club, repeat="weekly", ends_on=datetime(2028, 6, 1).date())
    clock.shift(timedelta(weeks=30))
    work()
    work()
    assert series.nights.count() == 66
    assert series.nights.last().when == "Thursday 1 June 2028, 19:00 BST"


def test_a_moved_night_stays_moved_and_answers_survive_a_new_hour(club, olive, members):
    [ann] = members("ann")
    series = plan(club, repeat="weekly")
    first, second = series.nights.all()[:2]
    answers.answer(first, ann, "yes")
    planning.change_night(second, olive, starts_at=datetime(2027, 3, 12, 20), place="The barn")
    assert "11 March is moved to Friday 12 March 2027, 20:00 GMT, at The barn." in told(ann)[-1]

    planning.change_series(series, olive, starts_at=datetime(2027, 3, 4, 18, 30))
    assert starts(series, 3) == ["04 Mar 18:30", "12 Mar 20:00", "18 Mar 18:30"]
    assert queue(first) == [("ann", False)]
    planning.change_series(series, olive, starts_at=datetime(2027, 3, 9, 19))
    assert starts(series, 2) == ["09 Mar 19:00", "16 Mar 19:00"]
    assert "Every Tuesday at 19:00" in told(ann)[-1]


def test_a_single_night_keeps_its_answers_on_another_day(club, olive, members):
    series = plan(club)
    answers.answer(series.nights.get(), *members("ann"), "yes")
    planning.change_series(series, olive, starts_at=datetime(2027, 3, 9, 19))
    assert (starts(series, 9), queue(series.nights.get())) == (["09 Mar 19:00"], [("ann", False)])


def test_calling_off_tells_members_once_and_can_be_undone(api, club, olive, members):
    [ann] = members("ann")
    address = f"/api/v1/nights/{plan(club).nights.get().public_id}/"
    for _ in range(2):
        assert api(olive).delete(address).status_code == 204
    assert api(ann).put(f"{address}answer/", {"reply": "yes"}).status_code == 409
    api(olive).patch(address, {"called_off": False})
    assert api(ann).put(f"{address}answer/", {"reply": "yes"}).json()["going"] == 1
    assert ["called off" in told(ann)[1], "on again" in told(ann)[2]] == [True, True]


def test_ending_a_series_keeps_the_nights_that_were_held(club, olive, clock, work):
    series = plan(club, repeat="weekly")
    clock.move_to(series.starts_at)
    attendance.mark(series.nights.first(), olive, [olive])
    assert planning.end_series(series, olive)
    clock.shift(timedelta(weeks=9))
    work()
    assert Night.objects.count() == 1
    assert not planning.end_series(plan(club, name="A mistake"), olive)
    assert Series.objects.count() == 1


def test_the_waiting_list_moves_up_in_order(club, olive, members):
    ann, bo, cy, di, ed = members("ann bo cy di ed")
    series = plan(club, capacity=1)
    night = series.nights.get()
    for player in (ann, bo, cy, di, ed, bo):
        answers.answer(night, player, "yes")
    answers.answer(night, ann, "maybe")
    assert queue(night) == [("bo", False), ("cy", True), ("di", True), ("ed", True)]
    assert "came free, and is yours" in told(bo)[-1]

    membership.remove_member(club, olive, bo)
    assert personal_data(cy.user)["night_answers"][0]["waiting"] is False
    delete_account(cy.user)
    assert queue(night) == [("di", False), ("ed", True)]
    planning.change_series(series, olive, capacity=None)
    assert queue(night) == [("di", False), ("ed", False)]


def test_one_reminder_goes_out_a_day_before(club, members, clock, work):
    ann, bo, cy = members("ann bo cy")
    night = plan(club, place="The barn").nights.get()
    answers.answer(night, ann, "yes")
    answers.answer(night, bo, "no")
    for hours in (25, 23, 22):
        clock.move_to(night.starts_at - timedelta(hours=hours))
        work()
    when = "Rose Growers: Thursdays is on Thursday 4 March 2027, 19:00 GMT, at The barn."
    assert told(ann)[1:] == [f"{when} You answered “yes”."]
    assert told(bo)[1:] == []
    assert told(cy)[1:] == [f"{when} Are you coming?"]


def test_the_forms_read_times_in_the_nights_zone(organiser, club):
    typed = WEEKLY | {"starts_at": "2027-03-04T19:00", "time_zone": "America/Denver", "minutes": 90}
    organiser.post("/clubs/rose-growers/nights/new/", typed)
    series = Series.objects.get()
    organiser.post(f"{series.get_absolute_url()}change/", typed | {"capacity": 8})
    night = series.nights.all()[1]
    organiser.post(f"{night.get_absolute_url()}change/", {"starts_at": "2027-03-12T18:00"})
    assert starts(series, 3) == ["04 Mar 19:00", "12 Mar 18:00", "18 Mar 19:00"]
    assert "of 8 coming" in organiser.get(night.get_absolute_url()).text
