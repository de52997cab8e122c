"""Faults that strike a worker at a moment too brief to hit from outside."""

from contextlib import suppress
from unittest.mock import Mock

import pytest
from kombu import Connection
from kombu.common import ignore_errors
from redis import RedisError

from portal.hosting.receivers import survive_losing_redis
from portal.hosting.services import workers
from tests.services import Redis


@pytest.mark.servers
def test_a_worker_can_drop_its_connection_if_redis_dies_before_a_task_is_acknowledged():
    survive_losing_redis()
    with Redis() as redis:
        connection = Connection(redis.url)
        queue = connection.SimpleQueue("bots")
        queue.put("a task")
        assert not queue.get(timeout=30).acknowledged
        connection.SimpleQueue("results", channel=connection.channel()).consumer.consume()
        with suppress(TimeoutError):
            connection.drain_events(timeout=0.01)  # Leaves both channels asking for the next one.
    # What Celery does before it reconnects. Any other error ends the worker.
    with suppress(RedisError):
        connection.collect()
    ignore_errors(connection, connection.close)
    assert not connection.connected


def test_a_thread_whose_worker_fails_starts_another(monkeypatch):
    monkeypatch.setattr(workers, "RESTART_AFTER", 0)
    failed, second = Mock(), Mock(**{"start.side_effect": KeyboardInterrupt})
    with pytest.raises(KeyboardInterrupt):
        workers._keep_running(failed, lambda: second)
    assert failed.start.call_count == second.start.call_count == 1
