import pytest
from django.test import Client

from portal.accounts.models import Player, User
from portal.matches.models import Match
from tests.portal.playing import play_out, start


def browser_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def test_a_friend_joins_a_private_table_by_its_link(ann, bo, cy):
    form = {"seat_2": "person", "seat_3": "bot:easy", "clock": "days", "private": "on"}
    link = browser_of(ann).post("/tables/new/?game=pollinators", form).url
    assert link not in browser_of(bo).get("/").text
    assert "Sign up to join" in Client().get(link).text
    assert browser_of(bo).post(f"{link}join/").url == link
    assert browser_of(bo).get(link).context["table"]["match"]["seats"] == ["ann", "bo", "bot:easy"]
    assert browser_of(cy).get(link).status_code == 404


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"seat_2": "person", "invite": "nobody"}, "Nobody here is called"),
        ({"seat_2": "bot:easy", "invite": "bo"}, "for each name that you invite"),
        ({"invite": ""}, "2 to 4 players"),
    ],
)
def test_a_mistake_in_the_form_is_shown_in_it(ann, bo, form, said):
    page = browser_of(ann).post("/tables/new/?game=pollinators", form)
    assert said in page.context["form"].non_field_errors()[0]


def test_home_sorts_the_tables_by_what_they_need_of_me(ann, bo, cy):
    mine, theirs, others = start(ann, bo), start(bo, ann), start(bo, cy)
    browser_of(cy).post("/tables/new/?game=pollinators", {"seat_2": "person"})
    page = browser_of(ann).get("/").context
    assert (page["my_turn"], page["their_turn"], list(page["live"])) == ([mine], [theirs], [others])
    assert [match.maker for match in page["tables"]] == [cy]
    assert page["waiting_count"] == 1
    assert list(page["online"]) == [ann, cy]


def test_only_the_maker_can_fill_the_table_with_bots(ann, bo):
    link = browser_of(ann).post("/tables/new/?game=pollinators", {"seat_2": "person"}).url
    assert browser_of(bo).post(f"{link}bots/", {"level": "easy"}).status_code == 403
    browser_of(ann).post(f"{link}bots/", {"level": "easy"})
    assert Match.objects.get().status == "playing"


def test_a_visitor_tries_a_game_and_keeps_it_by_signing_up(client, db, work):
    link = client.post("/tables/quick/", {"game": "pollinators", "bot": "easy"}).url
    work()
    move = {"move": "end", "step": 0}
    moved = client.post(f"/api/v1/matches/{link.split('/')[2]}/moves/", move, "application/json")
    assert moved.json()["step"] == 1
    assert Client().get(link).status_code == 404
    record = play_out(Match.objects.get(), work)
    unfinished = client.post("/tables/quick/", {"game": "pollinators", "bot": "easy"}).url
    password = {"password1": "petals and thorns", "password2": "petals and thorns"}
    client.post("/accounts/signup/", {"username": "ann", **password})
    assert record.placings.first().player == User.objects.get().player
    assert client.get(unfinished).context["table"]["match"]["seats"][0] == "ann"
    assert not Player.objects.filter(kind="visitor").exists()


def test_a_visitor_cannot_play_rated_games(client, db):
    form = {"game": "pollinators", "bot": "easy", "rated": "on"}
    assert client.post("/tables/quick/", form).status_code == 403


def test_settings_are_saved_and_notices_are_marked_as_read(ann, bo):
    start(bo, ann)
    client = browser_of(ann)
    client.post("/settings/", {"time_zone": "Asia/Tokyo", "turn_emails": "daily", "sound": "on"})
    assert User.objects.values_list("time_zone", "sound").get(username="ann") == (
        "Asia/Tokyo",
        True,
    )
    assert client.get("/settings/").context["unread_count"] == 1
    assert "bo invites you" in client.get("/notices/").text
    assert client.get("/").context["unread_count"] == 0


def test_the_admin_opens_and_keeps_a_running_games_secrets(admin_client, ann, bo, work):
    record, match = play_out(start(ann, "bot:easy"), work), start(ann, bo)
    for path in ["accounts/user/add", f"accounts/user/{ann.user.pk}/change", "matches/chatline"]:
        assert admin_client.get(f"/admin/{path}/").status_code == 200
    assert admin_client.get(f"/admin/records/record/{record.pk}/change/").status_code == 200
    page = admin_client.get(f"/admin/matches/match/{match.pk}/change/").text
    assert "Playing" in page
    assert match.seed not in page
    assert "deck" not in page
