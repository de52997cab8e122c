import pytest

from portal.clubs.models import Ban, LogEntry
from portal.clubs.services import bans, founding, guests, invitations, membership
from portal.competitions.services import entries, setup
from portal.competitions.services.roster import enter_roster
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account


@pytest.fixture
def club(ann, bo):
    club = founding.found_club(ann, name="Thorns", open=True)
    membership.join_club(club, bo)
    return club


def cup_of(club, organiser, **terms):
    usual = {"kind": "swiss", "name": "Cup", "game": "pollinators", "seats": 2}
    return setup.create_competition(club, organiser, **usual | terms)


def test_nothing_lets_a_banned_player_back(club, ann, bo):
    link = invitations.invite(club, ann)
    guests.add_guest(club, ann, "Tom")
    claim = invitations.invite(club, ann, "Tom")
    online, in_person = cup_of(club, ann), cup_of(club, ann, over_the_table=True)
    entries.enter(online, bo)
    bans.ban(club, ann, "bo", "Rude to newcomers")
    assert not online.entries.active().exists()
    for attempt in (
        lambda: membership.join_club(club, bo),
        lambda: invitations.accept(link, bo),
        lambda: invitations.accept(claim, bo),
        lambda: invitations.invite(club, ann, "bo"),
        lambda: membership.restore_member(club, ann, bo),
        lambda: entries.enter(online, bo),
        lambda: entries.add_entrant(in_person, ann, player="bo"),
        lambda: enter_roster(in_person, ann, roster="ann\nBo"),
    ):
        with pytest.raises(Refusal, match="banned"):
            attempt()
    with pytest.raises(Refusal):
        enter_roster(online, ann, roster="bo")
    assert [player.name for player in club.players().order_by("pk")] == ["ann", "Tom"]
    assert str(bo.user.notices.first()) == "An organiser banned you from Thorns. Rude to newcomers"


def test_someone_who_left_first_can_be_banned_too(club, ann, bo):
    membership.remove_member(club, bo, bo)
    personal = invitations.invite(club, ann, "bo")
    bans.ban(club, ann, "bo")
    with pytest.raises(Conflict, match="withdrawn"):
        invitations.accept(personal, bo)


def test_a_banned_guest_can_be_put_back_once_the_ban_is_lifted(club, ann):
    tom = guests.add_guest(club, ann, "Tom").player
    bans.ban(club, ann, "Tom")
    membership.readmit(club, tom)  # As an import of results that name him does.
    assert not club.has_member(tom)
    assert not club.removals.current().exists()
    bans.lift_ban(club, ann, tom.handle)
    assert guests.add_guest(club, ann, "Tom").player == tom


def test_only_an_organiser_bans_and_never_themselves(club, ann, bo):
    with pytest.raises(Forbidden):
        bans.ban(club, bo, "ann")
    with pytest.raises(Refusal, match="yourself"):
        bans.ban(club, ann, "ann")


def test_the_api_bans_changes_and_lifts_and_the_log_says_who(club, api, ann, bo):
    client, url = api(ann), f"/api/v1/clubs/{club.slug}/"
    membership.remove_member(club, ann, bo)
    for _ in range(2):
        assert client.post(f"{url}bans/", {"player": "bo"}).status_code == 201
    assert api(bo).post(f"{url}join/").json()["code"] == "banned"
    assert client.patch(f"{url}bans/bo/", {"reason": "Rude"}).json()["reason"] == "Rude"
    assert [row["player"] for row in client.get(f"{url}bans/").json()["results"]] == ["bo"]
    assert client.delete(f"{url}bans/bo/").status_code == 204
    assert api(bo).post(f"{url}join/").status_code == 200
    log = client.get(f"{url}log/").json()["results"]
    assert [row["action"] for row in log] == ["unbanned", "banned", "banned", "removed"]
    assert {(row["actor"], row["player"]) for row in log} == {("ann", "bo")}


def test_the_pages_ban_and_show_the_log(club, client, ann):
    client.force_login(ann.user)
    url = f"/clubs/{club.slug}/members/"
    assert "Ban bo from Thorns" in client.get(f"{url}ban/?name=bo").text
    page = client.post(f"{url}ban/", {"name": "bo", "reason": "<b>Rude</b>"}, follow=True)
    assert "&lt;b&gt;Rude" in page.text
    assert "ann banned bo." in client.get(f"{url}log/").text


def test_a_ban_is_in_the_download_and_goes_with_the_account(club, ann, bo):
    bans.ban(club, ann, "bo", "Rude")
    assert personal_data(bo.user)["bans"][0]["reason"] == "Rude"
    delete_account(bo.user)
    assert not Ban.objects.exists()
    assert not LogEntry.objects.exists()
