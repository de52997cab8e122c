import pytest
from django.utils import timezone

from portal.accounts.models import User
from portal.social import services
from portal.social.queries import online_players


@pytest.fixture
def all_online(ann, bo, cy):
    User.objects.update(last_seen=timezone.now())


@pytest.mark.parametrize(
    ("online_to", "seen"),
    [
        ("everyone", [True, True, True]),
        ("followed", [True, False, False]),
        ("nobody", [False, False, False]),
    ],
)
def test_a_player_chooses_who_sees_them_online(all_online, api, ann, bo, cy, online_to, seen):
    services.follow(ann, "bo")
    services.follow(cy, "ann")
    assert api(ann).put("/api/v1/me/privacy/", {"online_to": online_to}).status_code == 200
    assert [ann in online_players(viewer) for viewer in (bo, cy, None)] == seen


def test_a_blocked_player_does_not_see_the_blocker_online(all_online, api, ann, bo):
    services.block(ann, "bo")
    online = api(bo).get("/api/v1/online/").json()["results"]
    assert [row["player"] for row in online] == ["bo", "cy"]


def test_those_who_are_online_are_listed_first(all_online, api, ann, bo):
    client = api(ann)
    for name in ("bo", "cy", "bo"):
        assert client.post("/api/v1/follows/", {"player": name}).status_code == 201
    assert [str(notice) for notice in bo.user.notices.all()] == ["ann now follows you."]
    services.set_privacy(bo, online_to="nobody")
    rows = client.get("/api/v1/follows/").json()["results"]
    assert [(row["player"], row["online"]) for row in rows] == [("cy", True), ("bo", False)]
    client.delete("/api/v1/follows/cy/")
    assert ann.follows.get().followed == bo


def test_the_page_follows_and_blocks_and_leads_back(client, ann, bo, cy):
    client.force_login(ann.user)
    sent = client.post("/people/follow/", {"player": "bo"}, headers={"Referer": "/players/bo/"})
    assert sent.url == "/players/bo/"
    away = {"Referer": "https://example.org/"}
    assert client.post("/people/block/", {"player": "cy"}, headers=away).url == "/people/"
    page = client.get("/people/").text
    assert "?invite=bo" in page
    assert "Unblock" in page
    client.post("/people/block/", {"player": "cy", "undo": "on"})
    assert not ann.blocks.exists()


def test_a_profile_offers_what_the_viewer_may_do(all_online, client, ann, bo):
    def offers():
        page = client.get("/players/bo/").text
        return [
            word for word in ("Online", "Challenge", "Follow", "Unblock") if f">{word}<" in page
        ]

    assert offers() == ["Online", "Challenge"]
    client.force_login(ann.user)
    assert offers() == ["Online", "Challenge", "Follow"]
    services.block(ann, "bo")
    assert offers() == ["Unblock"]
