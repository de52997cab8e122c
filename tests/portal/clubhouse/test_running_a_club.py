from datetime import timedelta

import pytest

from portal.clubs.models import Post, Webhook
from portal.competitions.services import reports
from portal.competitions.services.claims import Claim
from portal.matches.models import Seat
from portal.nights.services import attendance
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.competitions import duplicates
from tests.portal.competitions.playing import player
from tests.portal.nights.club_life import plan, record, told

CLUB = "/api/v1/clubs/rose-growers/"

pytestmark = pytest.mark.usefixtures("clock")


def owed(api, who):
    return [each["task"] for each in api(who).get(f"{CLUB}owed/").json()["results"]]


def test_an_announcement_goes_out_once_and_can_be_corrected_and_deleted(api, club, olive, members):
    [ann] = members("ann")
    Webhook.objects.create(club=club, url="http://127.0.0.1/hook")
    for _ in range(2):
        made = api(olive).post(f"{CLUB}announcements/", {"text": "New {hall}\n@everyone"}).json()
    assert told(ann) == ["Rose Growers announces: New {hall} @everyone"]
    assert "New {hall}\n@\N{ZERO WIDTH SPACE}everyone" in Post.objects.get().content
    assert len(personal_data(olive.user)["announcements"]) == 1

    address = f"/api/v1/announcements/{made['id']}/"
    assert api(olive).patch(address, {"text": "Old hall"}).json()["edited_at"]
    assert told(ann) == ["Rose Growers announces: Old hall"]
    assert api(olive).delete(address).status_code == 204
    assert told(ann) == []


def test_a_long_announcement_reaches_discord_whole(organiser, club):
    Webhook.objects.create(club=club, url="http://127.0.0.1/hook")
    organiser.post("/clubs/rose-growers/announcements/", {"text": "rose " * 399})
    assert sum(each.content.split().count("rose") for each in Post.objects.all()) == 399
    refused = organiser.post("/clubs/rose-growers/announcements/", {"text": "x" * 2001})
    assert ("2,000 characters" in refused.text, "x" * 2001 in refused.text) == (True, True)


def test_what_a_member_owes(api, club, make):
    league = make("league", 2, seats=2, over_the_table=True)
    deals = make("duplicate", 2, game="rosalie")
    one, two = player("p1"), player("p2")
    assert owed(api, one) == owed(api, two) == ["play", "play"]
    duplicates.attempt(deals, one, 100)
    reports.report(league.fixtures.get(), one, seats=[Claim(1), Claim(2)])
    record(club, one, p1=2, p2=1)
    assert (owed(api, one), owed(api, two)) == ([], ["confirm", "play", "confirm"])


def test_organisers_see_each_members_figures_but_no_sealed_game(api, club, olive, make, clock):
    make("swiss", 2, seats=2)
    deals = make("duplicate", 3, game="rosalie")
    Seat.objects.filter(player=player("p2")).update(timed_out=True)
    duplicates.attempt(deals, player("p3"), 100)
    record(club, olive, p1=2, olive=1)
    assert api(olive).get(f"{CLUB}activity/").json()["results"][0]["attended"] == 0
    night = plan(club, starts_at=deals.deals.get().opened_at).nights.get()
    attendance.mark(night, olive, [player("p1")])
    rows = api(olive).get(f"{CLUB}activity/").json()["results"]
    assert [
        (row["player"], bool(row["last_game"]), row["attended"], row["timeouts"], len(row["owed"]))
        for row in rows[1:]
    ] == [("p1", True, 1, 0, 2), ("p2", False, 0, 1, 2), ("p3", False, 0, 0, 0)]


def test_those_who_owe_a_game_are_reminded_once_a_day(api, olive, make, members, clock):
    make("league", 2, seats=2, over_the_table=True)
    members("idle")

    def remind(**asked):
        answer = api(olive).post(f"{CLUB}reminders/", asked).json()
        return sorted(each["player"] for each in answer["reminded"])

    assert [remind(player="p1"), remind(), remind()] == [["p1"], ["p2"], []]
    assert told(player("p2"))[-1].endswith("Rose Growers is waiting for you in 1 game.")
    clock.shift(timedelta(days=1))
    assert remind() == ["p1", "p2"]
    gone = player("p1")
    delete_account(gone.user)
    assert not gone.club_reminders.exists()


def test_the_front_page_leads_with_the_night_what_you_owe_and_results(client, club, olive, members):
    ann, bo = members("ann bo")
    plan(club)
    record(club, olive, ann=7, bo=3)
    record(club, bo, ann=1, bo=9)
    client.force_login(ann.user)
    page = client.get(club.get_absolute_url()).text
    headings = ["The next night", "What you owe", "Latest results", "<h2>Competitions"]
    assert sorted(headings, key=page.index) == headings
