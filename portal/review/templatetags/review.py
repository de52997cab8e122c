"""Template tags for reviews, and for the pages that lead to them and to the coach."""

from typing import Any

from django import template

from portal.accounts.identity import player_of
from portal.matches.models import Match
from portal.matches.runtime import LiveMatch
from portal.records.parting import parting
from portal.review import wording
from portal.review.queries import games
from portal.review.services import coach
from portal.solo.models import Attempt
from portal.solo.queries.daily import daily_board, mark_to_beat

register = template.Library()
register.filter(wording.round_name)
register.filter(games.retry_of)


@register.filter
def points(value: float) -> str:
    """Words a loss, such as "14 points"."""
    count = round(value)
    return "less than a point" if count < 1 else f"{count} point{'' if count == 1 else 's'}"


@register.filter
def signed(value: float) -> str:
    """Rounds a gain or a loss, and gives it a plus or a true minus sign."""
    return f"{round(value):+}".replace("-", "\N{MINUS SIGN}") if round(value) else "0"


@register.simple_tag(takes_context=True)
def is_coach_allowed(context: template.RequestContext, match: Match) -> bool:
    table = LiveMatch(match)
    return bool(table.find_seat(player_of(context.request))) and not coach.why_no_help(table)


@register.inclusion_tag("review/_parting.html")
def daily_parting(attempt: Attempt) -> dict[str, Any]:
    """Where a finished attempt parted from the day's best game, once the challenge has closed."""
    own, challenge = attempt.record, attempt.challenge
    if own is None or attempt.score is None:
        return {}
    if own.is_hidden:
        return {"is_sealed": True}
    best = daily_board(challenge).first()
    if best is None or (best.score or 0) <= attempt.score:
        best = mark_to_beat(challenge)
    if best is None or best.record is None or (best.score or 0) <= attempt.score:
        return {"own": own}
    return {"own": own, "best": best, "parting": parting(own, best.record)}
