from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from portal.accounts.models import User
from portal.clubs.services.founding import change_club, found_club
from portal.clubs.services.guests import add_guest
from portal.clubs.services.invitations import accept, invite, revoke
from portal.clubs.services.membership import join_club, remove_member, set_organiser
from portal.competitions.services.entries import enter
from portal.competitions.services.setup import create_competition
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal, TooSoon
from portal.ratings.models import Rating
from tests.portal.playing import record


@pytest.fixture
def club(ann):
    return found_club(ann, name="Rose Growers")


def test_the_founder_organises_and_each_club_has_its_own_address(club, ann, bo):
    assert club.is_organised_by(ann)
    names = ["Rose Growers", "New", "薔薇"]
    assert [found_club(bo, name=name).slug for name in names] == ["rose-growers-2", "new-2", "club"]


def test_only_an_open_club_is_joined_uninvited(club, ann, bo):
    with pytest.raises(Forbidden, match="by invitation"):
        join_club(club, bo)
    change_club(club, ann, open=True)
    join_club(club, bo)
    assert club.has_member(bo)
    with pytest.raises(Refusal, match="private club cannot be open"):
        change_club(club, ann, private=True)


def test_an_invitation_by_name_is_for_that_account_once(club, ann, bo, cy):
    invitation = invite(club, ann, "Bo")
    assert invite(club, ann, "bo") == invitation
    assert bo.user.notices.get().path == invitation.get_absolute_url()
    with pytest.raises(Forbidden):
        accept(invitation, cy)
    accept(invitation, bo)
    remove_member(club, ann, bo)
    with pytest.raises(Conflict):
        accept(invitation, bo)


def test_a_link_serves_everyone_until_it_is_withdrawn_or_old(club, ann, bo, cy, client):
    link = invite(club, ann)
    accept(link, bo)
    assert "Join Rose Growers" in client.get(link.get_absolute_url()).text
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert client.get(link.get_absolute_url()).status_code == 404
    revoke(link, ann)
    with pytest.raises(Conflict):
        accept(link, cy)


def test_invitations_by_email_are_limited(club, ann, bo, monkeypatch, settings):
    settings.HAS_MAIL_SERVER = True
    User.objects.update(email="someone@example.com")
    monkeypatch.setattr(
        ratelimit, "INVITATION_EMAILS", replace(ratelimit.INVITATION_EMAILS, count=1)
    )
    with ratelimit.for_client("127.0.0.1"):
        revoke(invite(club, ann, "bo"), ann)
        with pytest.raises(TooSoon):
            invite(club, ann, "bo")


def test_a_guest_takes_over_their_history_through_a_claim_link(club, ann, bo, client, work):
    guest = add_guest(club, ann, "  Old   Tom ").player
    game = record(guest, ann, club=club, source="table")
    work()
    link = invite(club, ann, "old tom").get_absolute_url()
    client.force_login(bo.user)
    assert "Are you Old Tom?" in client.get(link).text
    client.post(link)
    work()
    assert game.placings.get(place=1).player == bo
    assert Rating.objects.listed("pollinators", club=club)[0].player == bo
    assert list(club.players()) == [ann, bo]
    assert client.post(link).status_code == 404


def test_a_guest_cannot_share_a_members_name_or_organise(club, ann):
    with pytest.raises(Conflict, match="already has someone"):
        add_guest(club, ann, "ANN")
    with pytest.raises(Refusal, match="needs an account"):
        set_organiser(club, ann, add_guest(club, ann, "Tom").player, True)


def test_a_guest_is_renamed_but_not_to_a_members_name(club, ann, client, api):
    guest = add_guest(club, ann, "tmo").player
    route = f"/clubs/{club.slug}/guests/{guest.handle}/"
    client.force_login(ann.user)
    assert "Rename tmo" in client.get(route).text
    client.post(route, {"name": "tom"})
    assert api(ann).put(f"/api/v1{route}", {"name": "Tom"}).json()["player"] == "Tom"
    assert api(ann).put(f"/api/v1{route}", {"name": "Ann"}).status_code == 409
    assert api(ann).put(f"/api/v1/clubs/{club.slug}/guests/ann/", {"name": "X"}).status_code == 400


def test_only_a_club_without_games_is_deleted(club, ann, bo, api):
    record(ann, bo, club=club)
    assert "has games" in api(ann).delete(f"/api/v1/clubs/{club.slug}/").json()["detail"]
    mistake = found_club(ann, name="Oops", open=True)
    cup = create_competition(mistake, ann, kind="swiss", game="pollinators", name="Cup")
    enter(cup, bo)
    assert api(ann).delete("/api/v1/clubs/oops/").status_code == 204
    assert str(bo.user.notices.first()) == "ann deleted the club Oops."
    assert [each.club for each in ann.memberships.all()] == [club]


def test_a_club_always_keeps_an_organiser(club, ann, bo):
    accept(invite(club, ann), bo)
    with pytest.raises(Conflict, match="needs an organiser"):
        remove_member(club, ann, ann)
    with pytest.raises(Conflict, match="needs an organiser"):
        set_organiser(club, ann, ann, False)
    set_organiser(club, ann, bo, True)
    remove_member(club, ann, ann)
    assert list(club.organisers()) == [bo]


def test_a_club_is_founded_and_filled_through_its_pages(client, ann, bo):
    client.force_login(ann.user)
    home = client.post("/clubs/new/", {"name": "Bees", "door": "private"}).url
    client.post(f"{home}invitations/", {"name": "bo"})
    client.post(f"{home}guests/", {"name": "Tom"})
    assert "Invitation for bo" in client.get(f"{home}members/").text
    assert "Discord" in client.get(f"{home}settings/").text

    client.force_login(bo.user)
    assert "join Bees" in client.get("/clubs/").text
    client.post(bo.user.notices.get().path)
    assert "Tom" in client.get(f"{home}members/").text
    client.post(f"{home}leave/")
    assert client.get(home).status_code == 404


def test_a_club_is_joined_and_left_through_the_api(club, ann, bo, api):
    home = f"/api/v1/clubs/{club.slug}/"
    api(ann).post(f"{home}invitations/", {"player": "bo"})
    [mine] = api(bo).get("/api/v1/invitations/").json()["results"]
    assert api(bo).post(f"/api/v1/invitations/{mine['token']}/accept/").json()["slug"] == club.slug
    assert api(ann).put(f"{home}members/bo/", {"organiser": True}).json()["organiser"]
    assert api(ann).delete(f"{home}members/ann/").status_code == 204
    assert [row["player"] for row in api().get(f"{home}members/").json()["results"]] == ["bo"]
