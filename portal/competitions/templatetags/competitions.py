from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import Any

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from portal.accounts.models import Player
from portal.competitions.arithmetic.standings import Standing, Tiebreak
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.rankings import TIEBREAK_NAMES, going_on, rounded
from portal.competitions.terms import in_words

register = template.Library()
register.filter("in_words", in_words)


@register.inclusion_tag("competitions/yours.html")
def your_competitions(player: Player) -> dict[str, Any]:
    """For the home page. Games online are listed there already, so only the others are named."""
    entries = player.entries.filter(competition__in=Competition.objects.under_way())
    entries = entries.exclude(status=Entry.Status.WITHDRAWN).select_related("competition__club")
    due = Fixture.objects.pending().filter(sides__entry__in=entries, match=None)
    return {"entries": entries.order_by("-pk"), "fixtures": due.exclude(deadline=None).listed()}


@register.filter
def side_of(fixture: Fixture, player: Player | None) -> Side | None:
    return fixture.side_of(player)


@register.filter
def winners(fixture: Fixture) -> list[Side]:
    """In a knockout, all who go on."""
    round = fixture.round
    if fixture.competition.is_knockout and fixture.has_result and round and not round.is_final:
        return going_on(fixture)
    return [side for side in fixture.sides.all() if side.place == 1]


@register.filter
def points(value: Fraction | float) -> str:
    return f"{rounded(value):g}"


@register.filter
def scale(values: Iterable[Fraction | float]) -> str:
    return "/".join(map(points, values))


@register.filter
def tiebreak_name(tiebreak: str) -> str:
    return TIEBREAK_NAMES[tiebreak]


@register.filter
def figure(standing: Standing, tiebreak: Tiebreak) -> str:
    value = getattr(standing, tiebreak)
    return f"{float(value):.1%}" if tiebreak == Tiebreak.SHARE else points(value)


@register.filter
def when(moment: datetime) -> str:
    """In the reader's own time zone, which is named."""
    local = timezone.localtime(moment)
    shown = date(local, "D j M Y, H:i T")
    return format_html('<time datetime="{}">{}</time>', local.isoformat(), shown)
