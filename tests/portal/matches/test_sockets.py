import json
from contextlib import AsyncExitStack
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.models import Session
from django.db import OperationalError, connections
from django.utils import timezone
from redis import RedisError

from games import all_games
from portal.accounts.models import Token, User
from portal.accounts.services.tokens import issue_token
from portal.asgi import application
from portal.core import broadcast, ratelimit
from portal.core.exceptions import TooSoon
from portal.matches.models import Match
from portal.matches.realtime import monitor
from portal.matches.services import chat, moderation
from tests.portal.playing import reread, start, step

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 30


@pytest.fixture
async def connect():
    """Opens a socket, and gives it with the first payload; or None, if it is turned away."""
    async with AsyncExitStack() as opened:

        async def open_socket(match, player=None, read_only=False, **headers):
            if player:
                secret = await sync_to_async(issue_token)(player.user, "test", read_only=read_only)
                headers["authorization"] = f"Bearer {secret}"
            pairs = [(k.encode(), v.encode()) for k, v in {"host": "here", **headers}.items()]
            socket = WebsocketCommunicator(application, f"/ws/matches/{match.public_id}/", pairs)
            opened.push_async_callback(socket.disconnect, timeout=PATIENCE)
            if not (await socket.connect(PATIENCE))[0]:
                return None
            socket.first = (await hear(socket, "match"))["match"]
            return socket

        yield open_socket
    await sync_to_async(connections.close_all)()
    channel_layers.backends.clear()  # A layer belongs to one event loop.


@pytest.fixture
def match(ann, bo):
    return start(ann, bo)


async def hear(socket, kind):
    while (said := await socket.receive_json_from(PATIENCE))["type"] != kind:
        assert said["type"] != "error", said
    return said


async def closing_code(socket):
    while (said := await socket.receive_output(PATIENCE))["type"] != "websocket.close":
        pass
    return said["code"]


async def test_a_move_reaches_everyone_and_a_resend_makes_no_second_one(connect, match, ann, bo):
    sockets = [await connect(match, who) for who in (ann, ann, bo, None)]
    await sockets[0].send_json_to({"move": "end", "step": 0})
    payloads = [(await hear(socket, "match"))["match"] for socket in sockets]
    assert [(each["seat"], each["to_act"]) for each in payloads] == [
        (n, [1]) for n in (0, 0, 1, None)
    ]
    again = await connect(match, ann)
    await again.send_json_to({"move": "end", "step": 0})
    assert (await hear(again, "match"))["match"] == payloads[0]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
async def test_the_bytes_sent_do_not_depend_on_what_the_watcher_cannot_know(connect, ann, bo, game):
    match = await sync_to_async(start)(ann, bo, game=game.name)
    sockets = {
        0: await connect(match, ann),
        1: await connect(match, bo),
        None: await connect(match),
    }
    events = []
    for _ in range(25):
        table = await sync_to_async(step)(match)
        events += table.state.log
        for seat, socket in sockets.items():
            payload = (await hear(socket, "match"))["match"]
            other_world = table.state.sample(seat, 99)
            assert payload["view"] == other_world.view(seat)
            guide = other_world.guide(seat)
            assert [move["label"] for move in payload["moves"]] == [o.label for o in guide.offers]
            assert payload["prompt"] == guide.prompt
            own = {event.text for event in events if event.only == seat}  # Both may draw alike.
            for_others = {event.text for event in events if event.only not in (None, seat)}
            assert not (for_others - own) & {line["text"] for line in payload["log"]}
            assert match.seed not in json.dumps(payload)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("{", "invalid"),
        ("[" * 5000, "invalid"),
        ('{"move": 1, "step": 0}', "invalid"),
        ('{"move": "juggle", "step": 0}', "illegal_move"),
        ('{"move": "end", "step": 7}', "wrong_step"),
    ],
    ids=range(5),
)
async def test_a_bad_request_gets_an_error_and_the_socket_lives(connect, match, ann, text, code):
    socket = await connect(match, ann)
    await socket.send_to(text)
    assert (await hear(socket, "error"))["error"]["code"] == code
    await socket.send_json_to({"type": "ping"})
    assert (await hear(socket, "pong"))["version"] == match.version


async def test_spectators_and_read_only_tokens_cannot_move(connect, match, ann):
    for socket in (await connect(match), await connect(match, ann, read_only=True)):
        await socket.send_json_to({"move": "end", "step": 0})
        assert (await hear(socket, "error"))["error"]["code"] in ("no_seat", "forbidden")
    assert (await sync_to_async(reread)(match)).seats[0].step == 0


async def test_other_origins_bad_tokens_and_private_tables_are_turned_away(
    connect, match, ann, bo, cy
):
    assert await connect(match, origin="http://here")
    assert await connect(match, origin="http://elsewhere.example") is None
    assert await connect(match, authorization="Bearer guess") is None
    assert await connect(await sync_to_async(start)(ann, bo, private=True), cy) is None


async def test_connecting_counts_as_opening_an_arranged_game(connect, ann, bo):
    match = await sync_to_async(start)(ann, bo, arranged=True)
    await connect(match, bo)
    assert (await sync_to_async(reread)(match)).seats[1].opened


async def handshake(public_id, **headers):
    """What the server sends to a socket that it does not keep."""
    pairs = [(k.encode(), v.encode()) for k, v in {"host": "here", **headers}.items()]
    socket = WebsocketCommunicator(application, f"/ws/matches/{public_id}/", pairs)
    socket.scope["extensions"] = {"websocket.http.response": {}}
    await socket.send_input({"type": "websocket.connect"})
    said = [await socket.receive_output(PATIENCE) for _ in range(2)]
    await socket.disconnect(timeout=PATIENCE)
    return said


async def test_a_page_is_told_whether_signing_in_might_help(connect, ann, bo, cy, client):
    private = await sync_to_async(start)(ann, bo, private=True)
    await client.aforce_login(cy.user)
    sessions = {"signed_out": "gone", "forbidden": client.cookies["sessionid"].value}
    for reason, key in sessions.items():
        for public_id in (private.public_id, "no-such-table"):
            _, closed = await handshake(public_id, origin="http://here", cookie=f"sessionid={key}")
            assert (closed["code"], closed["reason"]) == (4403, reason)


@pytest.mark.parametrize(
    ("error", "status"), [(OperationalError(), 503), (RedisError(), 503), (TooSoon("", 5), 429)]
)
async def test_a_handshake_that_may_be_tried_again_says_when(
    connect, match, monkeypatch, error, status
):
    monkeypatch.setattr(type(ratelimit.REQUESTS), "spend", Mock(side_effect=error))
    answer, _ = await handshake(match.public_id)
    assert (answer["status"], answer["headers"]) == (status, [(b"retry-after", b"5")])


async def test_revoking_a_token_closes_its_socket(connect, match, ann):
    socket = await connect(match, ann)
    await Token.objects.all().adelete()
    assert await closing_code(socket) == 4403


async def test_logging_out_closes_the_socket(connect, match, ann, client):
    await client.aforce_login(ann.user)
    socket = await connect(match, cookie=f"sessionid={client.cookies['sessionid'].value}")
    assert socket.first["seat"] == 0
    await sync_to_async(client.post)("/accounts/logout/")
    assert await closing_code(socket) == 4403


@pytest.fixture
def lose_broadcasts(monkeypatch):
    """Drops every broadcast, and speeds up the socket monitor, which must make up for them."""

    async def lose(group, message):
        pass

    monkeypatch.setattr(broadcast, "_send", lose)
    monkeypatch.setattr(monitor, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(monitor, "TICKS_PER_HEARTBEAT", 1)


async def test_a_lost_broadcast_is_made_up_for(lose_broadcasts, connect, match, bo):
    socket = await connect(match, bo)
    await sync_to_async(step)(match)
    payload = (await hear(socket, "match"))["match"]
    assert (payload["seat"], payload["version"]) == (1, match.version + 1)


REVOCATIONS = {
    "token": lambda match, cy: Token.objects.all().delete(),
    "session": lambda match, cy: Session.objects.update(expire_date=timezone.now()),
    "password": lambda match, cy: User.objects.update(password="another"),
    "suspension": lambda match, cy: User.objects.update(is_active=False),
    "seat": lambda match, cy: moderation.substitute(match.pk, 1, cy),
}


@pytest.mark.parametrize("what", REVOCATIONS)
async def test_a_right_that_has_ended_closes_the_socket_unprompted(
    lose_broadcasts, connect, ann, bo, cy, client, what
):
    match = await sync_to_async(start)(bo, ann, private=True)
    await client.aforce_login(ann.user)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    socket = await (connect(match, ann) if what == "token" else connect(match, cookie=cookie))
    await sync_to_async(REVOCATIONS[what])(match, cy)
    assert await closing_code(socket) == 4403


async def test_a_spectator_is_shown_out_when_a_table_becomes_private(
    lose_broadcasts, connect, match
):
    socket = await connect(match)
    await Match.objects.aupdate(private=True)
    assert await closing_code(socket) == 4403


async def test_a_crowd_of_spectators_costs_a_move_no_more_views(connect, match, monkeypatch):
    async def views_for_a_move(sockets):
        kind, calls = type(await sync_to_async(lambda: reread(match).state)()), []
        with monkeypatch.context() as patch:
            view = kind.view
            patch.setattr(kind, "view", lambda *args: calls.append(args) or view(*args))
            await sync_to_async(step)(match)
            for socket in sockets:
                await hear(socket, "match")
        return len(calls)

    alone = await views_for_a_move([])
    assert await views_for_a_move([await connect(match) for _ in range(20)]) == alone > 0


async def test_a_substitute_takes_over_the_seats_payload(connect, match, ann, cy):
    replaced, substitute = await connect(match, ann), await connect(match, cy)
    await sync_to_async(moderation.substitute)(match.pk, 0, cy)
    assert (await hear(replaced, "match"))["match"]["seat"] is None
    while (await hear(substitute, "match"))["match"]["seat"] != 0:
        pass


async def test_presence_and_chat(connect, match, ann, bo):
    mine = await connect(match, ann)
    assert await hear(mine, "presence") == {"type": "presence", "seats": [0], "spectators": 0}
    watcher = await connect(match)
    assert (await hear(mine, "presence"))["spectators"] == 1
    await sync_to_async(chat.mute)(ann, "bo")
    await sync_to_async(chat.say)(match, bo, "Noise")
    assert (await hear(watcher, "chat"))["line"]["text"] == "Noise"
    await sync_to_async(chat.say)(match, ann, "Peace")
    assert (await hear(mine, "chat"))["line"]["text"] == "Peace"
