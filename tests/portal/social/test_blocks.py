import pytest

from games import get_game
from portal.clubs.services import founding, invitations, membership
from portal.competitions.services import challenges, entries, setup
from portal.core.exceptions import Conflict, Forbidden
from portal.matches.services import chat, leaving, seating
from portal.social import services
from portal.social.models import Block, Follow
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.playing import start

TERMS = seating.Terms(get_game("pollinators"))


def test_the_api_blocks_lists_and_unblocks(api, ann, bo):
    client = api(ann)
    for _ in range(2):
        assert client.post("/api/v1/blocks/", {"player": "BO"}).status_code == 201
    assert [row["player"] for row in client.get("/api/v1/blocks/").json()["results"]] == ["bo"]
    assert api(bo).get("/api/v1/blocks/").json()["results"] == []
    assert not bo.user.notices.exists()
    assert client.delete("/api/v1/blocks/bo/").status_code == 204
    assert not Block.objects.exists()


@pytest.mark.parametrize("name", ["ann", "nobody", "bot:easy"])
def test_only_another_account_can_be_blocked(api, ann, name):
    assert api(ann).post("/api/v1/blocks/", {"player": name}).status_code == 400


def test_a_blocked_player_cannot_invite_follow_or_join(ann, bo, cy):
    services.block(ann, "bo")
    club = founding.found_club(bo, name="Thorns")
    hers = seating.open_table(ann, [ann, None], TERMS).match
    where_she_sits = seating.open_table(cy, [cy, None, None], TERMS).match
    seating.join(where_she_sits.pk, ann)
    for attempt in (
        lambda: seating.open_table(bo, [bo, ann], TERMS),
        lambda: invitations.invite(club, bo, "ann"),
        lambda: services.follow(bo, "ann"),
        lambda: seating.join(hers.pk, bo),
        lambda: seating.join(where_she_sits.pk, bo),
    ):
        with pytest.raises(Forbidden, match=r"You cannot .* ann\.$"):
            attempt()
    services.unblock(ann, "bo")
    assert seating.join(hers.pk, bo).is_playing


def test_the_blocker_is_told_why_they_cannot_invite(ann, bo):
    services.block(ann, "bo")
    with pytest.raises(Forbidden, match="whom you have blocked"):
        seating.open_table(ann, [ann, bo], TERMS)


def test_a_blocked_player_offers_no_rematch(ann, bo):
    match = start(ann, bo)
    services.block(ann, "bo")
    leaving.resign(match.pk, bo)
    with pytest.raises(Forbidden):
        seating.rematch(match.pk, bo)


def test_their_chat_is_hidden_and_a_mute_outlasts_a_block(ann, bo, cy, monkeypatch, work):
    hidden_from = []
    monkeypatch.setattr(chat, "broadcast_chat", lambda pk, line, ids: hidden_from.extend(ids))
    match = start(ann, bo, cy)
    services.block(ann, "bo")
    chat.say(match, bo, "Hurry up")
    work(sweep=False)
    assert hidden_from == [ann.pk]
    assert [chat.lines_for(match, each).count() for each in (ann, cy, None)] == [0, 1, 1]
    chat.mute(ann, "bo")
    services.unblock(ann, "bo")
    assert not chat.lines_for(match, ann)


def test_a_competition_still_pairs_them(ann, bo):
    services.block(ann, "bo")
    club = founding.found_club(ann, name="Thorns", open=True)
    membership.join_club(club, bo)
    cup = setup.create_competition(club, ann, kind="swiss", name="Cup", game="pollinators", seats=2)
    for player in (ann, bo):
        entries.enter(cup, player)
    setup.start_now(cup, ann)
    assert cup.fixtures.get().match.status == "playing"


def test_a_blocked_player_cannot_challenge_on_a_ladder(ann, bo):
    club = founding.found_club(ann, name="Thorns", open=True)
    terms = {"name": "Rungs", "game": "pollinators", "seats": 2}
    ladder = setup.create_competition(club, ann, kind="ladder", **terms)
    for player in (ann, bo):
        entries.enter(ladder, player)
    services.block(ann, "bo")
    with pytest.raises(Conflict, match="cannot be challenged by you"):
        challenges.challenge(ladder, bo, bo, [ann])


def test_blocking_ends_following_both_ways(ann, bo):
    services.follow(ann, "bo")
    services.follow(bo, "ann")
    services.block(ann, "bo")
    assert not Follow.objects.exists()


def test_it_is_in_the_download_and_goes_with_the_account(ann, bo, cy):
    services.block(ann, "bo")
    services.follow(ann, "cy")
    services.follow(cy, "ann")
    data = personal_data(ann.user)
    assert (data["blocked"][0]["player"], data["following"][0]["player"]) == ("bo", "cy")
    assert personal_data(bo.user)["blocked"] == []
    delete_account(ann.user)
    assert not Block.objects.exists()
    assert not Follow.objects.exists()
