from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from portal.competitions.arithmetic.standings import Standing, Tiebreak
from portal.competitions.rankings import TIEBREAK_NAMES, rounded
from portal.competitions.reports import has_seat
from portal.competitions.terms import in_words

register = template.Library()
register.filter("in_words", in_words)
register.filter("seats", has_seat)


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
