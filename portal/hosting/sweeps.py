"""The sweep finds, from the database alone, whatever work is owed."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.db import close_old_connections

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Sweeper:
    run: Callable[[], None]
    every: float
    last: float = -math.inf


SWEEPERS: list[Sweeper] = []


def sweeper(every: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Run a function about every so many seconds. Two workers may run it at the same time."""

    def register(run: Callable[[], None]) -> Callable[[], None]:
        SWEEPERS.append(Sweeper(run, every))
        return run

    return register


def run_due_sweepers() -> None:
    for each in SWEEPERS:
        if time.monotonic() - each.last < each.every:
            continue
        each.last = time.monotonic()
        try:
            each.run()
        except Exception:
            logger.exception("The sweep failed in %s", each.run.__name__)
            close_old_connections()
