import asyncio
import threading

import pytest

from portal.matches.realtime import scheduler
from portal.matches.realtime.scheduler import Scheduler

pytestmark = pytest.mark.django_db


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


async def test_moves_go_two_at_a_time_and_other_calls_after_them(monkeypatch, gate):
    monkeypatch.setattr(scheduler, "MAX_HOLD", 30)
    runner, begun = Scheduler(), []

    def work(name):
        begun.append(name)
        gate.wait(30)
        return name

    calls = [asyncio.create_task(runner.run_move(work, name)) for name in "abc"]
    calls.append(asyncio.create_task(runner.run_background(work, "other")))
    while len(begun) < 2:
        await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    assert sorted(begun) == ["a", "b"]
    gate.set()
    assert await asyncio.gather(*calls) == ["a", "b", "c", "other"]
    assert begun[2:] == ["c", "other"]


async def test_calls_that_wait_for_a_lock_hold_up_no_others(gate):
    runner = Scheduler()
    stuck = [
        asyncio.create_task(run(gate.wait, 30))
        for run in (runner.run_move, runner.run_background) * 2
    ]
    await asyncio.sleep(0)
    assert await runner.run_move(str.upper, "move") == "MOVE"
    assert await runner.run_background(str.upper, "other") == "OTHER"
    assert not any(each.done() for each in stuck)
    gate.set()
    assert all(await asyncio.gather(*stuck))


async def test_a_failed_move_gives_up_its_place(monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_HOLD", 30)
    runner = Scheduler()
    async with asyncio.timeout(20):
        for _ in range(3):
            with pytest.raises(ValueError, match="rose"):
                await runner.run_move(int, "rose")
        assert await runner.run_background(int, "7") == 7
