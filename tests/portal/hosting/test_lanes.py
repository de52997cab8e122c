import asyncio
import threading

import pytest

from portal.hosting import lanes
from portal.hosting.lanes import Lanes

pytestmark = pytest.mark.django_db


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


async def test_moves_go_two_at_a_time_and_chores_after_them(monkeypatch, gate):
    monkeypatch.setattr(lanes, "PATIENCE", 30)
    road, begun = Lanes(), []

    def work(name):
        begun.append(name)
        gate.wait(30)
        return name

    calls = [asyncio.create_task(road.move(work, name)) for name in "abc"]
    calls.append(asyncio.create_task(road.chore(work, "chore")))
    while len(begun) < 2:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    assert sorted(begun) == ["a", "b"]
    gate.set()
    assert await asyncio.gather(*calls) == ["a", "b", "c", "chore"]
    assert begun[2:] == ["c", "chore"]


async def test_calls_that_wait_for_a_lock_hold_up_no_others(gate):
    road = Lanes()
    stuck = [asyncio.create_task(lane(gate.wait, 30)) for lane in (road.move, road.chore) * 2]
    await asyncio.sleep(0)
    assert await road.move(str.upper, "move") == "MOVE"
    assert await road.chore(str.upper, "chore") == "CHORE"
    assert not any(each.done() for each in stuck)
    gate.set()
    assert all(await asyncio.gather(*stuck))


async def test_a_failed_move_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(lanes, "PATIENCE", 30)
    road = Lanes()
    async with asyncio.timeout(20):
        for _ in range(3):
            with pytest.raises(ValueError, match="rose"):
                await road.move(int, "rose")
        assert await road.chore(int, "7") == 7
