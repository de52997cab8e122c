from typing import Any

from django.dispatch import receiver

from engine import Move
from portal.learn.services import ledgers, lessons
from portal.matches.models import Match
from portal.matches.runtime import LiveMatch
from portal.matches.signals import bot_planning, match_ended


@receiver(bot_planning)
def follow_the_script(table: LiveMatch, seat: int, **kwargs: Any) -> list[Move] | None:
    return lessons.scripted_plan(table, seat)


@receiver(match_ended)
def trace_the_points(match: Match, **kwargs: Any) -> None:
    if match.record and match.snapshot:
        ledgers.write_ledger(match.record, LiveMatch(match).state)
