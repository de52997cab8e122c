"""Merges and removals, taking them back, and who is told."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from portal.clubs.models import Merge, Removal
from portal.clubs.services import founding, guests, invitations
from portal.clubs.services import membership as m
from portal.clubs.services.merges import merge_guest, undo_merge
from portal.competitions.services import entries, rulings, setup
from portal.competitions.services.claims import Claim
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.ratings.models import Rating
from tests.portal.playing import record


@pytest.fixture
def club(ann, bo):
    club = founding.found_club(ann, name="Thorns", open=True)
    m.join_club(club, bo)
    return club


@pytest.fixture
def guest(club, ann):
    """Makes a guest who has won one game against ann."""

    def make(name):
        player = guests.add_guest(club, ann, name).player
        record(player, ann, club=club, source="table")
        return player

    return make


def told(player):
    return [str(notice) for notice in player.user.notices.reverse()]


def games(club):
    return {
        str(each.player): each.games for each in Rating.objects.listed("pollinators", club=club)
    }


def test_two_guests_are_merged_through_the_page(club, guest, ann, client, work):
    tom, typo = guest("Tom"), guest("Tmo")
    client.force_login(ann.user)
    assert "Tom (guest)" in client.get(f"/clubs/thorns/guests/{typo.handle}/").text
    merge = f"/clubs/thorns/guests/{typo.handle}/merge/"
    assert "Tmo into Tom" in client.post(merge, {"name": tom.handle}, follow=True).text
    work()
    assert games(club) == {"Tom": 2, "ann": 2}
    assert client.post(merge, {"name": tom.handle}).status_code == 400


def test_a_merge_is_undone_with_later_games_left_in_place(club, guest, ann, client, work):
    tom, tim = guest("Tom"), guest("Tim")
    handle = tim.handle
    merge_guest(club, ann, tim, tom)
    record(tom, ann, club=club, source="table")
    work()
    client.force_login(ann.user)
    client.post("/clubs/thorns/members/unmerge/", {"name": handle})
    work()
    assert games(club) == {"Tim": 1, "Tom": 2, "ann": 3}
    assert client.get(f"/players/{handle}/").context["overall"].games == 1
    tim = m.find_member(club, "Tim")
    assert (tim.handle, tim.placings.count(), tom.placings.count()) == (handle, 1, 2)
    with pytest.raises(Conflict, match="undone already"):
        undo_merge(club, ann, handle)


def begin(club, organiser, *players):
    terms = {"kind": "swiss", "game": "pollinators", "seats": 2, "over_the_table": True}
    cup = setup.create_competition(club, organiser, name="Cup", **terms)
    for player in players:
        entries.add_entrant(cup, organiser, player=player.handle)
    return cup


def test_an_undone_merge_gives_back_a_place_in_a_competition(club, guest, ann):
    tom, tim = guest("Tom"), guest("Tim")
    cup = begin(club, ann, tim, ann)
    merge_guest(club, ann, tim, tom)
    assert cup.entries.filter(player=tom).exists()
    tim = undo_merge(club, ann, tim.handle)
    assert {entry.player for entry in cup.entries.active()} == {tim, ann}


def test_a_merge_is_final_once_the_place_has_been_played_in(club, guest, ann, work):
    tom, tim = guest("Tom"), guest("Tim")
    cup = begin(club, ann, tim, ann)
    setup.start_now(cup, ann)
    work(sweep=False)
    merge_guest(club, ann, tim, tom)
    rulings.set_result(cup.fixtures.get(), ann, seats=[Claim(1), Claim(2)])
    with pytest.raises(Conflict, match="has since played"):
        undo_merge(club, ann, tim.handle)
    assert m.find_member(club, "Tim") is None


def test_a_merge_that_joined_two_entries_is_final(club, guest, ann):
    tom, tim = guest("Tom"), guest("Tim")
    begin(club, ann, tom, tim)
    merge_guest(club, ann, tim, tom)
    with pytest.raises(Conflict, match="entries became one"):
        undo_merge(club, ann, tim.handle)


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_chain_of_merges_is_undone_in_either_order(club, guest, ann, order):
    a, b, c = map(guest, "ABC")
    handles = {"A": a.handle, "B": b.handle}
    merge_guest(club, ann, a, b)
    merge_guest(club, ann, b, c)
    for name in order:
        undo_merge(club, ann, handles[name])
    assert [m.find_member(club, name).placings.count() for name in "ABC"] == [1, 1, 1]


def test_a_member_must_agree_to_a_merge(club, guest, ann, bo, cy, client):
    tom = guest("Tom")
    asked = merge_guest(club, ann, tom, bo)
    assert merge_guest(club, ann, tom, bo) == asked
    assert len(told(bo)) == 1
    assert not bo.placings.exists()
    with pytest.raises(Forbidden):
        invitations.accept(asked, cy)
    client.force_login(bo.user)
    assert "are you Tom?" in client.get("/clubs/").text
    client.post(bo.user.notices.get().path)
    assert bo.placings.count() == 1
    assert told(ann)[-1] == "bo took over the games of Tom in Thorns."
    undo_merge(club, ann, tom.handle)
    assert not bo.placings.exists()
    assert told(bo)[-1] == "ann gave the games of Tom in Thorns back to that guest."


def test_a_member_may_say_that_they_are_not_the_guest(club, guest, ann, bo, client):
    link = merge_guest(club, ann, guest("Tom"), bo).get_absolute_url()
    client.force_login(bo.user)
    assert "That is not me" in client.get(link).text
    client.post(link, {"decline": "1"})
    assert told(ann)[-1] == "bo is not the guest Tom of Thorns."
    assert not club.invitations.exists()
    assert not bo.placings.exists()


def test_merges_that_cannot_be_right_are_refused(club, guest, ann, bo, cy):
    tom = guest("Tom")
    record(tom, bo, club=club, source="table")
    for who, into, why in [
        (tom, bo, "same game"),
        (tom, tom, "another guest"),
        (bo, tom, "Only a guest"),
        (tom, cy, "no longer in the club"),
    ]:
        with pytest.raises(Refusal, match=why):
            merge_guest(club, ann, who, into)
    with pytest.raises(Forbidden):
        merge_guest(club, bo, tom, bo)
    assert told(bo) == []


def test_a_removed_guest_comes_back_with_their_games(club, guest, ann, client):
    tom = guest("Tom")
    m.remove_member(club, ann, tom)
    client.force_login(ann.user)
    page = client.post("/clubs/thorns/guests/", {"name": "tom"}, follow=True).text
    assert "Tom is back in the club, with their games." in page
    assert m.find_member(club, "Tom") == tom
    assert not Removal.objects.exists()


def test_a_guest_whose_name_was_taken_comes_back_numbered(club, guest, ann):
    tom, other = guest("Tom"), guest("Tim")
    m.remove_member(club, ann, tom)
    guests.rename_guest(club, ann, other, "Tom")
    m.restore_member(club, ann, tom)
    assert m.find_member(club, "Tom (2)") == tom


def test_a_removed_member_is_put_back_as_they_were(club, ann, bo, client):
    m.set_organiser(club, ann, bo, True)
    before = club.memberships.values("joined_at", "is_organiser").get(player=bo)
    m.remove_member(club, ann, bo)
    client.force_login(ann.user)
    assert "Put back" in client.get("/clubs/thorns/members/").text
    for _ in range(2):
        assert client.post("/clubs/thorns/members/restore/", {"name": "bo"}).status_code == 302
    assert club.memberships.values("joined_at", "is_organiser").get(player=bo) == before
    assert told(bo)[1:] == [
        "An organiser removed you from Thorns.",
        "An organiser put you back in Thorns.",
    ]


def test_someone_who_left_is_not_put_back_unasked(club, ann, bo):
    m.remove_member(club, ann, bo)
    m.join_club(club, bo)
    m.remove_member(club, bo, bo)
    with pytest.raises(Conflict, match="Invite them"):
        m.restore_member(club, ann, bo)


def test_only_a_guests_removal_can_be_undone_after_a_month(club, guest, ann, bo, work):
    tom = guest("Tom")
    merge_guest(club, ann, guest("Tmo"), tom)
    for player in (tom, bo):
        m.remove_member(club, ann, player)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        work()
    assert [each.player for each in Removal.objects.all()] == [tom]
    assert not Merge.objects.exists()


def test_guests_removed_by_the_first_release_are_listed(club, guest):
    tom, _ = guest("Tom"), guest("Tim")
    tom.memberships.all().delete()
    import_module("portal.clubs.migrations.0003_list_removed_guests").list_removed_guests(
        apps, None
    )
    assert [(each.club, each.player) for each in Removal.objects.all()] == [(club, tom)]


def test_the_api_has_the_same_remedies(club, guest, ann, bo, api):
    tom, tim, call, root = guest("Tom"), guest("Tim"), api(ann), "/api/v1/clubs/thorns/"
    assert call.post(f"{root}guests/{tim.handle}/merge/", {"into": "tom"}).status_code == 204
    [merge] = call.get(f"{root}merges/").json()["results"]
    assert (merge["guest"], merge["into"], merge["can_undo"]) == ("Tim", "Tom", True)
    assert call.delete(f"{root}merges/{tim.handle}/").status_code == 204
    asked = call.post(f"{root}guests/{tom.handle}/merge/", {"into": "bo"}).json()
    assert api(bo).get("/api/v1/invitations/").json()["results"] == [asked]
    assert api(bo).post(f"/api/v1/invitations/{asked['token']}/decline/").status_code == 204
    call.delete(f"{root}members/bo/")
    assert [row["handle"] for row in call.get(f"{root}removals/").json()["results"]] == ["bo"]
    assert call.delete(f"{root}removals/bo/").status_code == 204
    assert [str(each) for each in club.players().order_by("pk")] == ["ann", "bo", "Tom", "Tim"]


def test_whoever_an_event_concerns_is_told(club, ann, bo, cy):
    invitations.revoke(invitations.invite(club, ann, "cy"), ann)
    invitations.decline(invitations.invite(club, ann, "cy"), cy)
    for organiser, actor in [(True, ann), (False, ann), (True, ann), (False, bo)]:
        m.set_organiser(club, actor, bo, organiser)
    founding.change_club(club, ann, name="Briars", open=False, private=True)
    founding.change_club(club, ann, private=False)
    m.remove_member(club, bo, bo)
    assert told(cy)[1] == "Your invitation from Thorns is withdrawn."
    assert told(bo) == [
        "You are now an organiser of Thorns.",
        "ann ended your role as an organiser of Thorns.",
        "You are now an organiser of Thorns.",
        "ann renamed Thorns to Briars.",
        "ann made Briars private.",
        "ann made Briars public: anyone can look in.",
    ]
    assert told(ann) == [
        "bo joined Thorns.",
        "cy declined to join Thorns.",
        "bo no longer organises Thorns.",
        "bo left Briars.",
    ]


def test_a_look_alike_guest_is_added_with_a_warning(club, guest, ann, client):
    guest("Lia")
    client.force_login(ann.user)
    page = client.post("/clubs/thorns/guests/", {"name": "Ila"}, follow=True).text
    assert "Ila looks like Lia" in page
