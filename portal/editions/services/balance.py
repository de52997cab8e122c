"""Has bots play an edition in the background, one game at a time."""

import logging
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from bots.arena import Series
from engine import SetupError
from games import get_game
from portal.core.tasks.leases import background_slots
from portal.core.tasks.processes import run_in_subprocess
from portal.editions.models import BalanceReport
from portal.records.editions import load_edition
from portal.records.models import Edition

logger = logging.getLogger(__name__)

LEVEL = "medium"
SEED = 1
TIMEOUT = 300
"""Seconds for one game."""


@transaction.atomic
def request_report(edition: Edition, *, seats: int, games: int, barred: str = "") -> BalanceReport:
    """Asking again for the same series changes nothing, except to lengthen or restart it."""
    report, _ = BalanceReport.objects.select_for_update().get_or_create(
        edition=edition, seats=seats, barred=barred, defaults={"games_wanted": games}
    )
    report.games_wanted, report.failure = max(report.games_wanted, games), ""
    report.save()
    return report


def running_reports() -> QuerySet[BalanceReport]:
    return BalanceReport.objects.filter(failure="", games_played__lt=F("games_wanted"))


def play_next_game() -> bool:
    """Play one game of the oldest unfinished report. False if there is none, or no free worker."""
    report = running_reports().select_related("edition").first()
    if report is None or (slot := background_slots.acquire()) is None:
        return False
    # Two workers may play the same game, and only the first to finish stores it.
    unchanged = BalanceReport.objects.filter(pk=report.pk, games_played=report.games_played)
    try:
        # Making a series can play sample games, to check that a barred move exists.
        series = run_in_subprocess(Series, *series_arguments(report), timeout=TIMEOUT)
        outcome = run_in_subprocess(series.play, report.games_played, timeout=TIMEOUT)
    except SetupError as error:
        unchanged.update(failure=str(error))
    except Exception:  # Values that the rules or the bots did not foresee may break anything.
        logger.exception("A game of balance report %s failed", report.public_id)
        unchanged.update(failure="A game broke down. The site's log has the details.")
    else:
        with transaction.atomic():
            if unchanged.update(games_played=report.games_played + 1):
                report.games.create(outcome=msgspec.to_builtins(outcome))
    finally:
        slot.release()
    return True


def series_arguments(report: BalanceReport) -> tuple[Any, ...]:
    """For `Series`. With a barred move, each deal is played from every seat."""
    game, edition = get_game(report.edition.game), load_edition(report.edition_id)
    bots, barred = (LEVEL,) * report.seats, (report.barred,) if report.barred else ()
    return game.name, bots, SEED, edition, game.challenge_options, bool(barred), barred
