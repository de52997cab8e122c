from datetime import timedelta

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.accounts.models import Player, User
from portal.clubs.models import Club
from portal.competitions.models import Attempt, Competition, Entry
from portal.competitions.services import cancelling, entries
from portal.competitions.services.lifecycle import locked
from portal.competitions.services.steps.admissions import admit
from portal.hosting.signals import site_starting
from portal.houseclub import services
from portal.houseclub.queries import current_club
from portal.matches.models import Match
from portal.usersettings.services import delete_account
from tests.portal.competitions.duplicates import attempt, close_now
from tests.portal.playing import record

PROGRAMME = [
    "Rosalie weekly deal",
    *("Pollinators ladder", "Pollinators league", "Rosalie ladder", "Rosalie league"),
]


def named(name):
    return Competition.objects.under_way().get(name=name)


def listed(api):
    return api().get("/api/v1/house-club/").json()["competitions"]


def test_a_new_site_has_it_once_and_still_has_no_player_to_stop_a_restore(house, api, work):
    site_starting.send(None)
    work()
    assert [each["name"] for each in listed(api)] == PROGRAMME
    assert (Club.objects.get().open, Player.objects.count()) == (True, 0)


def test_an_existing_site_gets_it_with_one_click_by_staff(client, ann, bo, staff, api):
    record(ann, bo)
    Club.objects.create(slug="house-club", name="House club")
    site_starting.send(None)
    assert current_club() is None
    assert "house club" not in client.get("/").text.lower()
    client.force_login(staff.user)
    assert "Switch it on" in client.get("/").text
    for _ in range(2):
        client.post("/staff/house-club/")
    assert [each["name"] for each in listed(api)] == PROGRAMME
    assert current_club().slug == "house-club-2"


def test_one_click_joins_or_plays_and_the_home_page_names_the_leaders(
    house, client, ann, bo, staff
):
    ladder, season = named("Rosalie ladder"), named("Rosalie weekly deal")
    assert "Sign up to join" in client.get("/").text
    client.force_login(ann.user)
    page = client.get("/").text
    for address in (f"{ladder.get_absolute_url()}enter/", f"{season.get_absolute_url()}play/"):
        assert f'action="{address}"' in page
        last = client.post(address)
    assert last.url == Attempt.objects.get().match.get_absolute_url()
    assert house.has_member(ann)
    entries.enter(season, bo)
    attempt(season, bo, 150)
    assert "1. bo" not in client.get("/").text
    close_now(season, staff)
    page = client.get("/").text
    assert "1. ann<" in page
    assert "1. bo (100.0%)" in page


def test_a_ban_holds_against_one_click(house, client, api, ann, staff):
    season = named("Rosalie weekly deal")
    entries.enter(season, ann)
    assert api(staff).post(f"/api/v1/clubs/{house.slug}/bans/", {"player": "ann"}).status_code < 300
    client.force_login(ann.user)
    for path in (
        f"{season.get_absolute_url()}play/",
        f"{named('Rosalie ladder').get_absolute_url()}enter/",
    ):
        assert client.post(path).status_code == 403
    assert api(ann).post(f"/api/v1/competitions/{season.public_id}/play/").status_code == 403
    assert not Match.objects.exists()


def test_staff_step_in_without_joining_and_may_leave_the_site(house, api, client, staff, ann):
    league = named("Rosalie league")
    here = f"/api/v1/competitions/{league.public_id}/"
    assert api(ann).patch(here, {"quorum": 2}).status_code == 403
    assert api(staff).patch(here, {"quorum": 2}).json()["quorum"] == 2
    assert (
        api(staff)
        .patch(f"/api/v1/clubs/{house.slug}/", {"open": False, "private": True})
        .status_code
        == 400
    )
    client.force_login(staff.user)
    assert ">Organise<" in client.get(league.get_absolute_url()).text
    house.memberships.create(player=staff, is_organiser=True)
    delete_account(staff.user)
    assert current_club().open


def test_switching_off_is_taken_back_by_switching_on(house, api, staff, ann):
    ladder = named("Rosalie ladder")
    entries.enter(ladder, ann)
    cancelling.cancel(named("Pollinators league"), staff)
    for on in (False, False):
        assert api(staff).put("/api/v1/house-club/", {"on": on}).json()["competitions"] == []
    site_starting.send(None)
    assert not Competition.objects.under_way().exists()
    api(staff).put("/api/v1/house-club/", {"on": True})
    assert [each["name"] for each in listed(api)] == PROGRAMME[:2] + PROGRAMME[3:]
    assert (named("Rosalie ladder"), ladder.entries.get().rank) == (ladder, 1)


def test_a_deleted_club_is_founded_again_only_by_staff(house, staff):
    house.delete()
    site_starting.send(None)
    assert current_club() is None
    services.switch(staff, on=True)
    assert current_club().competitions.count() == len(PROGRAMME)


def test_a_season_waits_for_enough_players(clock, house, person, work):
    league = named("Pollinators league")
    people = [person(f"p{number}") for number in range(5)]
    for each in people[:4]:
        assert league.starts_at is None
        entries.enter(league, each)
    assert "Enough players have entered" in str(people[0].user.notices.first())
    entries.withdraw(league, people[0], people[0])
    clock.shift(timedelta(days=3))
    work()
    league.refresh_from_db()
    assert (league.status, league.starts_at) == ("open", None)
    entries.enter(league, people[4])
    clock.shift(timedelta(days=3))
    work()
    assert league.fixtures.in_play().count() == 6


def test_pages_take_as_many_queries_at_500_members_as_at_50(house, client, ann, bo, staff):
    season = named("Rosalie weekly deal")
    client.force_login(ann.user)
    for each, score in ((ann, 100), (bo, 90)):
        entries.enter(season, each)
        attempt(season, each, score)
    deal = close_now(season, staff)
    here, in_api = season.get_absolute_url(), f"/api/v1/competitions/{season.public_id}/"
    paths = ["/", "/api/v1/house-club/", here, f"{here}deals/", deal.get_absolute_url()]
    paths += [f"{in_api}{route}/" for route in ("deals", "deals/1/results", "standings")]

    def queries(members):
        names = [f"m{number}" for number in range(house.memberships.count(), members)]
        users = User.objects.bulk_create(User(username=name) for name in names)
        players = Player.objects.bulk_create(
            Player(user=user, name=user.username, handle=user.username, kind="account")
            for user in users
        )
        house.memberships.bulk_create(
            house.memberships.model(club=house, player=p) for p in players
        )
        for each in (season, named("Rosalie ladder")):
            with locked(each):
                admit(
                    each, [Entry(competition=each, player=p, status="withdrawn") for p in players]
                )
        late = season.entries.exclude(attempts__deal=deal)
        Attempt.objects.bulk_create(Attempt(deal=deal, entry=entry) for entry in late)
        client.get("/about/")
        counts = {}
        for path in paths:
            cache.clear()
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200
            counts[path] = len(made)
        return counts

    assert queries(50) == queries(500)
