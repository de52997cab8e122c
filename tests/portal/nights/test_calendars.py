from datetime import datetime, timedelta

import pytest
from icalendar import Calendar

from portal.clubs.services import founding, membership
from portal.nights.services import answers, planning
from tests.portal.nights.club_life import plan

PUBLIC = "/clubs/rose-growers/calendar.ics"

pytestmark = pytest.mark.usefixtures("clock")


def events(client, address):
    answer = client.get(address)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = Calendar.from_ical(answer.content)
    assert not calendar.get_missing_tzids()
    return calendar.events


def test_the_clubs_feed_follows_the_clocks_and_each_change(client, club, olive):
    series = plan(club, repeat="weekly", ends_on=datetime(2027, 4, 1).date())
    before = events(client, PUBLIC)
    assert [each.start.hour for each in before] == [19] * 5
    assert before[-1].start.utcoffset() == timedelta(hours=1)

    first, second = series.nights.all()[:2]
    planning.change_night(first, olive, called_off=True)
    planning.change_night(second, olive, starts_at=datetime(2027, 3, 12, 20))
    after = events(client, PUBLIC)
    assert [each["uid"] for each in after] == [each["uid"] for each in before]
    assert [each["sequence"] for each in after[:3]] == [1, 1, 0]
    assert (after[0]["status"], after[1].start.day) == ("CANCELLED", 12)


def test_text_stays_text(client, club):
    text = "Bring snacks; or, not\r\nEND:VEVENT\rBEGIN:VEVENT\x07"
    plan(club, name="A;B,C", place="Hall: 2", description=text)
    [event] = events(client, PUBLIC)
    assert (event["summary"], event["location"]) == ("A;B,C", "Hall: 2")
    assert event["description"] == "Rose Growers\nBring snacks; or, not\nEND:VEVENT\nBEGIN:VEVENT"


def test_a_persons_feed_follows_their_answers_until_it_is_revoked(api, client, club, members):
    [ann] = members("ann")
    series = plan(club, repeat="weekly", ends_on=datetime(2027, 3, 18).date())
    for night, reply in zip(series.nights.all(), ("yes", "no", None), strict=True):
        answers.answer(night, ann, reply)
    feed = api(ann).post("/api/v1/calendars/", {}).json()
    found = [(each.start.day, each["status"]) for each in events(client, feed["url"])]
    assert found == [(4, "CONFIRMED"), (18, "TENTATIVE")]

    api(ann).delete(f"/api/v1/calendars/{feed['id']}/")
    assert client.get(feed["url"]).status_code == 404
    assert api(ann).post("/api/v1/calendars/", {}).json()["url"] != feed["url"]


def test_a_private_club_has_only_its_members_secret_addresses(
    api, client, club, olive, members, bo
):
    [ann] = members("ann")
    series = plan(club)
    founding.change_club(club, olive, open=False, private=True)
    assert client.get(PUBLIC).status_code == 404
    for address in (series.get_absolute_url(), series.nights.get().get_absolute_url()):
        assert client.get(address).status_code == 404
        assert api(bo).get(f"/api/v1{address}").status_code == 404
    assert api(bo).post("/api/v1/calendars/", {"club": club.slug}).status_code == 404

    address = api(ann).post("/api/v1/calendars/", {"club": club.slug}).json()["url"]
    assert len(events(client, address)) == 1
    membership.remove_member(club, olive, ann)
    assert client.get(address).status_code == 404
