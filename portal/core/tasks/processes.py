"""Runs long computations outside the web server's process.

The spawned processes import this module without setting Django up, so it must import no models.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import TypeVar

from celery import current_task
from django.conf import settings

R = TypeVar("R")

POOL_SIZE = 2


def run_in_subprocess(function: Callable[..., R], *args: object, timeout: float) -> R:
    """Call `function` in a pool of processes, so that it does not hold the server's GIL.

    The function and its arguments must be picklable, and must not need Django. After `timeout`
    seconds this raises TimeoutError, though the call goes on. A Celery worker is already apart
    from the server, so there the function is called directly, with no timeout.
    """
    in_worker_process = bool(current_task) and not settings.EMBEDDED
    if in_worker_process or not settings.BOTS_SEARCH_IN_SUBPROCESSES:
        return function(*args)
    try:
        return _pool().submit(function, *args).result(timeout)
    except BrokenExecutor:
        _pool.cache_clear()
        raise


def end_with_parent() -> None:
    """Make this process ignore Ctrl-C, and exit when its parent ends or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_watch_parent, daemon=True).start()


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(POOL_SIZE, multiprocessing.get_context("spawn"), end_with_parent)


def _watch_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
