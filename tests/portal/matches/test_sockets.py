import json
from contextlib import AsyncExitStack

import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.contrib.sessions.models import Session
from django.db import connections
from django.utils import timezone

from games import all_games
from portal.accounts.models import Token, User
from portal.accounts.tokens import issue_token
from portal.asgi import application
from portal.hosting import push
from portal.matches import chat, lookout, refereeing
from portal.matches.models import Match
from tests.portal.playing import reread, start, step

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 30


@pytest.fixture
async def connect():
    """Opens a socket, and gives it with the first sight; or None, if it is turned away."""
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
    sights = [(await hear(socket, "match"))["match"] for socket in sockets]
    assert [(each["seat"], each["to_act"]) for each in sights] == [
        (n, [1]) for n in (0, 0, 1, None)
    ]
    again = await connect(match, ann)
    await again.send_json_to({"move": "end", "step": 0})
    assert (await hear(again, "match"))["match"] == sights[0]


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
            sight = (await hear(socket, "match"))["match"]
            other_world = table.state.sample(seat, 99)
            assert sight["view"] == other_world.view(seat)
            guide = other_world.guide(seat)
            assert [move["label"] for move in sight["moves"]] == [o.label for o in guide.offers]
            assert sight["prompt"] == guide.prompt
            own = {event.text for event in events if event.only == seat}  # Both may draw alike.
            for_others = {event.text for event in events if event.only not in (None, seat)}
            assert not (for_others - own) & {line["text"] for line in sight["log"]}
            assert match.seed not in json.dumps(sight)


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
def lose_pushes(monkeypatch):
    """Only the lookout is left, and it hurries."""

    async def lose(group, message):
        pass

    monkeypatch.setattr(push, "_send", lose)
    monkeypatch.setattr(lookout, "EVERY", 0.01)
    monkeypatch.setattr(lookout, "LOOKS", 1)


async def test_a_lost_push_is_made_up_for(lose_pushes, connect, match, bo):
    socket = await connect(match, bo)
    await sync_to_async(step)(match)
    sight = (await hear(socket, "match"))["match"]
    assert (sight["seat"], sight["version"]) == (1, match.version + 1)


REVOCATIONS = {
    "token": lambda match, cy: Token.objects.all().delete(),
    "session": lambda match, cy: Session.objects.update(expire_date=timezone.now()),
    "password": lambda match, cy: User.objects.update(password="another"),
    "suspension": lambda match, cy: User.objects.update(is_active=False),
    "seat": lambda match, cy: refereeing.substitute(match.pk, 1, cy),
}


@pytest.mark.parametrize("what", REVOCATIONS)
async def test_a_right_that_has_ended_closes_the_socket_unprompted(
    lose_pushes, connect, ann, bo, cy, client, what
):
    match = await sync_to_async(start)(bo, ann, private=True)
    await client.aforce_login(ann.user)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    socket = await (connect(match, ann) if what == "token" else connect(match, cookie=cookie))
    await sync_to_async(REVOCATIONS[what])(match, cy)
    assert await closing_code(socket) == 4403


async def test_a_spectator_is_shown_out_when_a_table_becomes_private(lose_pushes, connect, match):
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


async def test_a_substitute_takes_over_the_seats_sight(connect, match, ann, cy):
    replaced, substitute = await connect(match, ann), await connect(match, cy)
    await sync_to_async(refereeing.substitute)(match.pk, 0, cy)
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
