from unittest.mock import Mock

import pytest
from kombu.exceptions import OperationalError

from portal.celery import QUEUES, app
from portal.core import circuit_breaker
from portal.core.tasks import enqueue
from portal.hosting.services.workers import HEAVY_THREADS, LIGHT_THREADS
from portal.hosting.tasks import probe

RELEASED_TASKS = {
    "accounts.tasks.email_notice": "mail",
    "clubs.tasks.send_posts": "webhooks",
    "competitions.tasks.advance_competition": "results",
    "hosting.tasks.play_probe": "bots",
    "hosting.tasks.probe": "results",
    "hosting.tasks.sweep": "sweep",
    "imports.tasks.advance_import": "results",
    "matches.tasks.check_clocks": "clocks",
    "matches.tasks.clear_if_abandoned": "results",
    "matches.tasks.email_turns": "mail",
    "matches.tasks.play_bots": "bots",
    "ratings.tasks.refresh_ratings": "results",
    "solo.tasks.expire_attempt": "results",
    "solo.tasks.refresh_entries": "results",
    "stats.tasks.count_records": "results",
}


@pytest.mark.parametrize(("name", "queue"), RELEASED_TASKS.items())
def test_a_released_task_keeps_its_name_and_has_its_queue(name, queue):
    task = app.tasks[f"portal.{name}"]
    assert app.amqp.router.route({}, task.name)["queue"].name == queue


def test_moving_a_task_within_its_app_does_not_rename_it():
    name = app.gen_task_name("play_bots", "portal.matches.services.bots")
    assert name == "portal.matches.tasks.play_bots"


def test_a_worker_and_beat_serve_every_queue_between_them():
    assert set(app.conf.task_queues) == set(HEAVY_THREADS)
    assert sorted([*HEAVY_THREADS, *LIGHT_THREADS]) == sorted(QUEUES)


@pytest.fixture
def publish(monkeypatch):
    """Stands for the broker, with no worker behind it."""
    monkeypatch.setattr(enqueue, "redis_breaker", circuit_breaker.CircuitBreaker())
    monkeypatch.setattr(probe, "apply_async", publish := Mock())
    return publish


def queue(work, *arguments):
    for argument in arguments:
        enqueue.enqueue_on_commit(probe, argument)
    work(sweep=False)


def test_a_task_is_queued_once_until_it_starts(publish, work):
    queue(work, 1, 1, 2, 1)
    assert [call.args[0] for call in publish.call_args_list] == [(1,), (2,)]
    probe.apply([1])
    queue(work, 1, 2)
    assert [call.args[0] for call in publish.call_args_list] == [(1,), (2,), (1,)]


def test_a_broker_that_fails_is_waited_for_once_and_tried_again_later(publish, work, monkeypatch):
    clock = Mock(return_value=100)
    monkeypatch.setattr(circuit_breaker, "time", Mock(monotonic=clock))
    publish.side_effect = OperationalError
    queue(work, 1, 2, 3)
    assert publish.call_count == 1
    clock.return_value += circuit_breaker.RETRY_AFTER
    publish.side_effect = None
    queue(work, 1, 2, 3)
    assert publish.call_count == 4
