"""Each organiser's action is refused to everyone else, and a private club stays private."""

import pytest
from django.test import Client

from portal.api.views.competitions import CompetitionViewSet
from portal.api.views.fixtures import FixtureViewSet
from portal.clubs.services.founding import change_club, found_club
from portal.clubs.services.invitations import invite
from portal.competitions.queries.trophies import podiums
from portal.competitions.services.challenges import challenge
from portal.competitions.views.actions import COMPETITION_ACTIONS, FIXTURE_ACTIONS
from tests.portal.competitions.playing import in_play, play_to_the_end, player

PLAYERS_OWN = {"enter", "check_in", "withdraw", "challenge", "report", "confirm", "accept"}
PLAYERS_OWN |= {"decline", "play"}
BODY = {"player": "p2", "name": "p2", "defenders": ["p1"], "organiser": True, "url": ""}


@pytest.fixture
def cup(make):
    return make("swiss", 2, seats=2)


@pytest.fixture(params=["visitor", "stranger", "player", "another club's organiser", "staff"])
def outsider(request, cup, person):
    if request.param in ("visitor", "player"):
        return player("p1") if request.param == "player" else None
    someone = person("someone", is_staff=request.param == "staff")
    if "organiser" in request.param:
        found_club(someone, name="Rivals")
    return someone


def browser(who):
    client = Client()
    if who:
        client.force_login(who.user)
    return client


def posts_of(viewset):
    actions = viewset.get_extra_actions()
    return [a.url_path for a in actions if "post" in a.mapping and a.__name__ not in PLAYERS_OWN]


def test_organisers_pages_are_refused(cup, club, olive, outsider):
    here, home = cup.get_absolute_url(), club.get_absolute_url()
    game = in_play(cup)[0].get_absolute_url()
    paths = [
        *(f"{here}organise/{name}/" for name in [*COMPETITION_ACTIONS, "settings"]),
        *(f"{game}organise/{name}/" for name in FIXTURE_ACTIONS),
        *(f"{here}check-in/", f"{game}retract/", f"{home}settings/", f"{home}webhook/"),
        *(f"{home}competitions/new/", f"{home}competitions/outline/", f"{home}guests/"),
        *(f"{home}members/role/", f"{home}members/remove/", f"{home}invitations/"),
        *(f"{home}delete/", f"{home}guests/p2/"),
        f"{home}invitations/{invite(club, olive).token}/revoke/",
    ]
    client, expected = browser(outsider), 403 if outsider else 302
    answers = {path: client.post(path, BODY).status_code for path in paths}
    assert answers == dict.fromkeys(paths, expected)
    assert client.get(f"{here}organise/").status_code == expected
    assert club.invitations.get().token not in client.get(f"{home}members/").text


def test_organisers_routes_are_refused(cup, club, olive, outsider, api):
    here, home = f"competitions/{cup.public_id}/", f"clubs/{club.slug}/"
    game = f"fixtures/{in_play(cup)[0].public_id}/"
    routes = [
        *(("post", f"{here}{name}/") for name in posts_of(CompetitionViewSet)),
        *(("post", f"{game}{name}/") for name in posts_of(FixtureViewSet)),
        *(("post", f"{here}{name}/") for name in ("check-in", "withdraw", "challenge")),
        *(("post", "competitions/"), ("patch", here), ("delete", game), ("patch", home)),
        *(("put", f"{home}members/p2/"), ("delete", f"{home}members/p2/")),
        *(("post", f"{home}guests/"), ("post", f"{home}invitations/"), ("put", f"{home}webhook/")),
        *(("delete", home), ("put", f"{home}guests/p2/")),
        *(("get", f"{home}invitations/"), ("get", f"{home}webhook/")),
        ("delete", f"{home}invitations/{invite(club, olive).token}/"),
    ]
    client, body = api(outsider), BODY | {"club": club.slug, "kind": "swiss", "game": "rosalie"}
    for method, route in routes:
        answer = getattr(client, method)(f"/api/v1/{route}", body)
        assert answer.status_code == (403 if outsider or method == "get" else 401), route
    assert cup.log.count() == 2


def test_only_a_defender_can_answer_a_challenge(make, olive, ann, api):
    ladder = make("ladder", 3, seats=2)
    game = challenge(ladder, player("p2"), player("p2"), [player("p1")])
    page = game.get_absolute_url()
    for who in (None, ann, olive, player("p3")):
        for action in ("accept", "decline"):
            assert browser(who).post(f"{page}{action}/").status_code == (403 if who else 302)
            assert api(who).post(f"/api/v1{page}{action}/").status_code == (403 if who else 401)
    assert api(player("p2")).post(f"/api/v1{page}decline/").status_code == 403
    assert ladder.fixtures.get().status == "proposed"
    assert api(player("p1")).post(f"/api/v1{page}decline/").status_code == 204
    assert not ladder.fixtures.exists()


def test_an_organiser_sees_a_game_as_any_spectator_does(cup, olive, api):
    route = f"/api/v1/matches/{in_play(cup)[0].match.public_id}/"
    assert api(olive).get(route).json() == api().get(route).json()


def test_a_private_club_exists_only_for_its_members(cup, club, olive, ann, api):
    change_club(club, olive, open=False, private=True)
    [game] = in_play(cup)
    play_to_the_end(cup)
    here, home = cup.get_absolute_url(), club.get_absolute_url()
    tabs = ["", "games/", "print/", "crosstable/", "bracket/", "rules/", "log/", "standings.csv"]
    parts = ["", "entries/", "standings/", "rounds/", "preview/", "log/"]
    paths = [
        *(home, f"{home}members/", game.get_absolute_url(), *(here + tab for tab in tabs)),
        *(f"/api/v1{here}{part}" for part in parts),
        *(f"/api/v1{home}", f"/api/v1{home}members/", f"/api/v1{game.get_absolute_url()}"),
        f"/api/v1/matches/{game.match.public_id}/",
    ]
    for who, expected in ((None, 404), (ann, 404), (player("p1"), 200)):
        client = browser(who)
        assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(
            paths, expected
        )
        is_seen = expected == 200
        assert (club.name in client.get("/clubs/").text) == is_seen
        assert bool(podiums(player("p1"), who)) == is_seen
        for route in ("clubs", "competitions", "fixtures"):
            assert bool(client.get(f"/api/v1/{route}/").json()["results"]) == is_seen
    assert api(ann).post(f"/api/v1{here}enter/").status_code == 404
