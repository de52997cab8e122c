"""Finds an edition's par. If it was not shipped with one, bots play it in the background."""

import logging

from django.db.models import QuerySet

from bots import par
from portal.core.tasks.leases import background_slots
from portal.core.tasks.processes import run_in_subprocess
from portal.learn.models import ParSeries
from portal.records.editions import load_edition

logger = logging.getLogger(__name__)

TIMEOUT = 300
"""Seconds for one game."""


def request_par(game: str, edition_id: str) -> par.Par | None:
    """The par, or None if it is not known. The first request starts the games that find it."""
    if known := par.shipped(game).get(edition_id):
        return known
    series, _ = ParSeries.objects.get_or_create(edition_id=edition_id)
    return par.estimate(game, series.courses) if series.games_played >= par.GAMES else None


def running_series() -> QuerySet[ParSeries]:
    return ParSeries.objects.filter(failed=False, games_played__lt=par.GAMES)


def play_next_game() -> bool:
    """Play one game of an unfinished series. False if there is none, or no free worker."""
    series = running_series().select_related("edition").first()
    if series is None or (slot := background_slots.acquire()) is None:
        return False
    # Two workers may play the same game, and only the first to finish stores it.
    number = series.games_played
    unchanged = ParSeries.objects.filter(pk=series.pk, games_played=number)
    try:
        game, edition = series.edition.game, load_edition(series.edition_id)
        course = run_in_subprocess(par.play_course, game, edition, number, timeout=TIMEOUT)
    except Exception:  # Values that the rules or the bots did not foresee may break anything.
        logger.exception("A game for the par of %s failed", series.edition_id)
        unchanged.update(failed=True)
    else:
        unchanged.update(games_played=number + 1, courses=[*series.courses, course])
    finally:
        slot.release()
    return True
