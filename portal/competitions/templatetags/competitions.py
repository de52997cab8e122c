from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import Any

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from portal.accounts.models import Player
from portal.competitions.algorithms.standings import Standing, Tiebreak
from portal.competitions.durations import in_words
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.queries.deals import deal_of, deals_to_begin
from portal.competitions.queries.rankings import TIEBREAK_NAMES, rounded

register = template.Library()
register.filter("in_words", in_words)
register.filter("deal_of", deal_of)


@register.inclusion_tag("competitions/your_competitions.html")
def your_competitions(player: Player) -> dict[str, Any]:
    """The home page's list. It names only games over the table: the page lists online ones."""
    entries = player.entries.filter(competition__in=Competition.objects.under_way())
    entries = entries.exclude(status=Entry.Status.WITHDRAWN).select_related("competition__club")
    due = Fixture.objects.pending().filter(sides__entry__in=entries, match=None)
    return {
        "entries": entries.order_by("-pk"),
        "fixtures": due.exclude(deadline=None).listed(),
        "deals": deals_to_begin(player),
    }


@register.simple_tag(takes_context=True)
def fragment(context: template.Context, name: str) -> SafeString:
    """Render the named part of the template of the format of the context's `competition`."""
    assert context.template is not None
    found = context.template.engine.get_template(context["competition"].format.template)
    with context.push(fragment=name):
        return SafeString(found.render(context).strip())


@register.filter
def side_of(fixture: Fixture, player: Player | None) -> Side | None:
    return fixture.side_of(player)


@register.filter
def winners(fixture: Fixture) -> list[Side]:
    return fixture.competition.format.winners(fixture)


@register.filter
def points(value: Fraction | float) -> str:
    return f"{rounded(value):g}"


@register.filter
def percent(value: Fraction) -> str:
    return f"{float(value):.1f}%"


@register.filter
def scale(values: Iterable[Fraction | float]) -> str:
    return "/".join(map(points, values))


@register.filter
def tiebreak_name(tiebreak: str) -> str:
    return TIEBREAK_NAMES[tiebreak]


@register.filter
def figure(standing: Standing, tiebreak: Tiebreak) -> str:
    """A standing's value for one tiebreak, formatted for the table."""
    value = getattr(standing, tiebreak)
    return f"{float(value):.1%}" if tiebreak == Tiebreak.SHARE else points(value)


@register.filter
def when(moment: datetime) -> str:
    """A `<time>` element in the reader's time zone, with the zone's name."""
    local = timezone.localtime(moment)
    shown = date(local, "D j M Y, H:i T")
    return format_html('<time datetime="{}">{}</time>', local.isoformat(), shown)
