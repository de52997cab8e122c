"""Walks every route and socket as each kind of user, by the rules in `rules.py`."""

import re
from copy import deepcopy

import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.contrib import admin
from django.core.cache import cache
from django.db import connections, transaction
from django.test import Client

from portal.asgi import application
from portal.matches.realtime.routing import sockets
from tests.portal.security import rules
from tests.portal.security.routes import routes_in, stated
from tests.portal.security.world import People, World

RULES = stated()
OUTSIDERS = [rules.VISITOR, rules.STRANGER, rules.RIVAL, rules.SUSPENDED]
OF_A_TABLE = re.compile(r"(?<!/nights/\*)/(tables|matches|records)/\*")
OF_A_CLUB = re.compile(r"/(clubs|competitions|fixtures|nights|series|results|announcements)/\*")
PATIENCE = 30


@pytest.fixture
def people(db):
    return People()


def takes_tokens(route):
    return route.startswith("/api/") and route != "/api/v1/docs/"


def ask(people, who, method, route, world):
    """Send a request, with a session for a page or a token for the API, and roll it back."""
    path, client, body = world.address(route, method), Client(), world.body(route)
    is_api = takes_tokens(route)
    if is_api and who in people.tokens:
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {people.tokens[who]}"
    if not is_api:
        client.cookies = deepcopy(people.browsers[who].cookies)
    cache.clear()
    with transaction.atomic():
        if method == "GET":
            answer = client.get(path, {"game": "rosalie"})
        else:
            kind = {"content_type": "application/json"} if is_api else {}
            answer = getattr(client, method.lower())(path, body, **kind)
        answer.said = b"".join(answer).decode(errors="replace")
        transaction.set_rollback(True)
    return answer


def verdict(answer):
    to_login = answer.status_code == 302 and re.match(r"/\w+/login/\?next=", answer.url)
    if to_login or answer.status_code in (401, 403, 404):
        return "refused"
    return "let in" if answer.status_code < 500 and answer.status_code != 405 else "broken"


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert routes_in().keys() == RULES.keys()
    assert routes_in(sockets.routes).keys() == rules.SOCKETS.keys()


def test_each_route_lets_in_those_that_its_rule_names_and_nobody_else(people, work):
    world, hidden = World(people, private=False), World(people, private=True)
    work()
    people.suspend()
    faults, secrets = [], hidden.secrets()
    for route, methods in RULES.items():
        for method, allowed in methods.items():
            for who in sorted({*rules.SIX, *allowed}):
                answer, expected = ask(people, who, method, route, world), "refused"
                # A token that no longer works is refused outright, so that its program can tell.
                if who in allowed and not (who == rules.SUSPENDED and takes_tokens(route)):
                    expected = "let in"
                if verdict(answer) != expected:
                    faults.append(f"{method} {route} as {who}: {answer.status_code}")
                if who in OUTSIDERS and (told := [s for s in secrets if s in answer.said]):
                    faults.append(f"{method} {route} tells {who} of {told}")
    assert not faults, "\n".join(faults)


def test_a_method_without_a_rule_is_not_served(people):
    world, faults = World(people, private=False), []
    for route, view in routes_in().items():
        is_api = route.startswith("/api/")
        for method in {"GET", "POST", *["PUT", "PATCH", "DELETE"] * is_api} - RULES[route].keys():
            status = ask(people, rules.SUSPENDED, method, route, world).status_code  # Still active.
            if status != (404 if rules.NOBODY in RULES[route].values() and is_api else 405):
                faults.append(f"{method} {route} ({view.name}): {status}")
    assert not faults, "\n".join(faults)


def test_a_private_table_or_club_does_not_exist_for_outsiders(people):
    world, faults = World(people, private=True), []
    people.suspend()
    for route, methods in RULES.items():
        if not (OF_A_TABLE.search(route) or OF_A_CLUB.search(route)):
            continue
        outsiders = OUTSIDERS + [rules.SPECTATOR] * bool(OF_A_TABLE.search(route))
        for method, allowed in methods.items():
            if world.waiting.public_id in world.address(route):
                continue  # Its link is the invitation.
            for who in outsiders:
                answer = ask(people, who, method, route, world)
                # Some are refused before anything is looked up, which tells them nothing.
                is_early = who not in rules.ACCOUNTS or allowed == rules.STAFF_ONLY
                if answer.status_code != 404 and not (is_early and verdict(answer) == "refused"):
                    faults.append(f"{method} {route} as {who}: {answer.status_code}")
            if allowed == rules.ANYONE:
                assert ask(people, rules.PLAYER, method, route, world).status_code == 200, route
    assert not faults, "\n".join(faults)


def test_the_admin_is_for_staff(people):
    people.suspend()
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert {verdict(people.browsers[who].get(path)) for who in rules.SIX} == {"refused"}
        assert people.browsers[rules.STAFF].get(path).status_code == 200


def test_no_change_is_made_by_a_login_without_its_csrf_token(people):
    world, forged = World(people, private=False), Client(enforce_csrf_checks=True)
    forged.cookies = people.browsers[rules.SUSPENDED].cookies  # Not suspended yet.
    for route, methods in RULES.items():
        for method in methods.keys() - {"GET"} if route != "/api/v1/" else ():
            answer = forged.generic(method, world.address(route))
            said = answer.text if takes_tokens(route) else answer.templates[0].name
            assert (answer.status_code, "csrf" in said.lower()) == (403, True), route


@pytest.mark.django_db(transaction=True)
async def test_sockets():
    def prepare():
        people = People()
        world, hidden = World(people, private=False), World(people, private=True)
        people.suspend()
        return people, [
            (world.running, rule["watch"]),
            (hidden.running, rules.SEATED),
            (hidden.game.match, rules.MEMBERS),
        ]

    rule = rules.SOCKETS["/ws/matches/*/"]
    people, tables = await sync_to_async(prepare)()
    for who in rules.SIX:
        session = people.browsers[who].cookies.get("sessionid")
        ways = [[(b"cookie", f"sessionid={session.value}".encode())] if session else []]
        ways += [[(b"authorization", f"Bearer {people.tokens[who]}".encode())]] if session else []
        for by_token, headers in enumerate(ways):
            assert await try_socket("/ws/other/", headers) == (False, False)
            for match, watchers in tables:
                watches = who in watchers and not (by_token and who == rules.SUSPENDED)
                found = await try_socket(f"/ws/matches/{match.public_id}/", headers)
                assert found == (watches, who in rule["move"]), (who, by_token, watchers)
    await sync_to_async(connections.close_all)()
    channel_layers.backends.clear()


async def try_socket(path, headers):
    """Whether the socket is accepted, and whether it gets a seat's view and may move."""
    socket = WebsocketCommunicator(application, path, headers)
    try:
        if not (await socket.connect(PATIENCE))[0]:
            return False, False
        seat = (await socket.receive_json_from(PATIENCE))["match"]["seat"]
        await socket.send_json_to({"move": "end", "step": 99})
        while (said := await socket.receive_json_from(PATIENCE))["type"] != "error":
            pass
        assert said["error"]["code"] == ("no_seat" if seat is None else "wrong_step")
        return True, seat is not None
    finally:
        await socket.disconnect(timeout=PATIENCE)
