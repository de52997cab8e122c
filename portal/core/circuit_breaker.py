"""A circuit breaker for Redis, so that during an outage not every call waits for a timeout."""

import math
import threading
import time

RETRY_AFTER = 3


class CircuitBreaker:
    """After a failure it allows one trial call every RETRY_AFTER seconds, until one succeeds."""

    def __init__(self) -> None:
        self._next_trial = -math.inf
        self._has_failed = False
        self._lock = threading.Lock()

    def allows_call(self) -> bool:
        if not self._has_failed:
            return True
        with self._lock:
            if is_due := time.monotonic() >= self._next_trial:
                self._next_trial = time.monotonic() + RETRY_AFTER
        return is_due

    def record_failure(self) -> None:
        self._next_trial, self._has_failed = time.monotonic() + RETRY_AFTER, True

    def record_success(self) -> None:
        self._has_failed = False


redis_breaker = CircuitBreaker()
"""Shared by the cache and the task queue, which use the same server."""
