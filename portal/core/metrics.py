"""Prometheus metrics. Each web process reports its own moves and sockets."""

import math
import time
from functools import partial

from django.core.cache import cache
from prometheus_client import Counter, Gauge, Histogram

from portal.celery import QUEUES

PROBE_SECONDS = 5

MOVES = Counter("rosarium_moves", "Moves that people and their programs made.")
MOVE_SECONDS = Histogram(
    "rosarium_move_seconds",
    "From asking for a match's lock until the move is stored and handed to the channel layer.",
    buckets=(0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 5),
)
SOCKETS = Gauge("rosarium_sockets", "Open sockets.")
QUEUE_LAG = Gauge("rosarium_queue_lag_seconds", "How long a task waits for a worker.", ["queue"])


def record_probe(queue: str, sent: float) -> None:
    """Store how long a probe waited. A probe is an empty task, sent to measure a queue's lag."""
    cache.set(f"probe.{queue}", (sent, time.time() - sent), None)


def queue_lag(queue: str) -> float:
    """How long the last probe waited, or NaN before the first. It grows if probes stop arriving."""
    if (probe := cache.get(f"probe.{queue}")) is None:
        return math.nan
    sent, waited = probe
    return float(max(waited, time.time() - sent - 2 * PROBE_SECONDS))


for _queue in QUEUES:
    QUEUE_LAG.labels(_queue).set_function(partial(queue_lag, _queue))
