import asyncio
import time

import pytest
from channels.layers import channel_layers

from portal.core.broadcast import adopt_running_loop, send_to_group
from portal.ids import new_id
from portal.matches.realtime.subscriptions import Subscriptions


class Subscriber:
    def __init__(self, is_spectator=False):
        self.inbox, self.is_spectator = asyncio.Queue(), is_spectator

    async def hear(self):
        return (await asyncio.wait_for(self.inbox.get(), 30))["text"]


@pytest.fixture
async def subscriptions():
    adopt_running_loop()
    yield (made := Subscriptions())
    await made.reset()
    channel_layers.backends.clear()  # A layer belongs to one event loop.


async def test_a_broadcast_reaches_those_still_in_its_group(subscriptions):
    (first, second), (stays, leaves) = (new_id(), new_id()), (Subscriber(), Subscriber())
    for group, subscriber in (first, stays), (first, leaves), (second, leaves):
        await subscriptions.join(group, subscriber)
    await subscriptions.leave(first, leaves)
    send_to_group(first, {"text": "one"})
    send_to_group(second, {"text": "two"})
    assert (await stays.hear(), await leaves.hear()) == ("one", "two")
    assert stays.inbox.empty()


async def test_a_group_keeps_a_socket_that_stays_open_for_days(subscriptions, monkeypatch):
    await subscriptions.join(group := new_id(), subscriber := Subscriber())
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 400 * 86400)
    send_to_group(group, {"text": "still here"})
    assert await subscriber.hear() == "still here"


async def test_spectators_hear_last(subscriptions):
    group, heard = new_id(), []

    async def listen(subscriber):
        await subscriber.inbox.get()
        heard.append(subscriber.is_spectator)

    subscribers = [Subscriber(is_spectator=number % 5 > 0) for number in range(20)]
    listening = asyncio.gather(*map(listen, subscribers))
    for subscriber in subscribers:
        await subscriptions.join(group, subscriber)
    send_to_group(group, {"text": "a move"})
    await asyncio.wait_for(listening, 30)
    assert heard == [False] * 4 + [True] * 16


async def test_after_a_reset_a_late_leaver_does_not_cut_off_a_newcomer(subscriptions):
    group, old, new = new_id(), Subscriber(), Subscriber()
    await subscriptions.join(group, old)
    await subscriptions.reset()
    await subscriptions.join(group, new)
    await subscriptions.leave(group, old)
    send_to_group(group, {"text": "back"})
    assert await new.hear() == "back"
    assert old.inbox.empty()
