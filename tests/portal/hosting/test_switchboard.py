import asyncio

import pytest
from channels.layers import channel_layers

from portal.hosting.push import adopt_running_loop, push
from portal.hosting.switchboard import Switchboard
from portal.ids import new_id


class Listener:
    def __init__(self, can_wait=False):
        self.inbox, self.can_wait = asyncio.Queue(), can_wait

    async def hear(self):
        return (await asyncio.wait_for(self.inbox.get(), 30))["text"]


@pytest.fixture
async def board():
    adopt_running_loop()
    yield (made := Switchboard())
    await made.reset()
    channel_layers.backends.clear()  # A layer belongs to one event loop.


async def test_a_push_reaches_those_still_in_its_group(board):
    (first, second), (stays, leaves) = (new_id(), new_id()), (Listener(), Listener())
    for group, listener in (first, stays), (first, leaves), (second, leaves):
        await board.join(group, listener)
    await board.leave(first, leaves)
    push(first, {"text": "one"})
    push(second, {"text": "two"})
    assert (await stays.hear(), await leaves.hear()) == ("one", "two")
    assert stays.inbox.empty()


async def test_those_who_can_wait_hear_last(board):
    group, heard = new_id(), []

    async def listen(listener):
        await listener.inbox.get()
        heard.append(listener.can_wait)

    listeners = [Listener(can_wait=number % 5 > 0) for number in range(20)]
    listening = asyncio.gather(*map(listen, listeners))
    for listener in listeners:
        await board.join(group, listener)
    push(group, {"text": "a move"})
    await asyncio.wait_for(listening, 30)
    assert heard == [False] * 4 + [True] * 16


async def test_after_a_reset_a_late_leaver_does_not_cut_off_a_newcomer(board):
    group, old, new = new_id(), Listener(), Listener()
    await board.join(group, old)
    await board.reset()
    await board.join(group, new)
    await board.leave(group, old)
    push(group, {"text": "back"})
    assert await new.hear() == "back"
    assert old.inbox.empty()
