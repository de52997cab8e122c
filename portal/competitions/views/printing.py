"""A round's pairings on paper: a list for the wall, and a slip for each table."""

import segno
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.clubs.views import public_link
from portal.competitions.views.lookups import round_asked_for, visible_competition

SLIPS_ON_A_PAGE = 256
"""Enough for any round of a tournament, so that its list for the wall is never split."""


@require_safe
def sheet(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    round = round_asked_for(request, competition)
    games = competition.fixtures.filter(round=round) if round else competition.fixtures.none()
    paginator = Paginator(games.listed().order_by("division", "pk"), SLIPS_ON_A_PAGE)
    fixtures = paginator.get_page(request.GET.get("page"))
    sides = [side for fixture in fixtures for side in fixture.sides.all() if not side.absent]
    context = {
        "competition": competition,
        "round": round,
        "page": fixtures,
        "sides": sorted(sides, key=lambda side: str(side.entry).casefold()),
        "slips": [
            (fixture, _qr_code(public_link(request, fixture.get_absolute_url())))
            for fixture in fixtures
            if not fixture.is_bye
        ],
    }
    return render(request, "competitions/sheet.html", context)


def _qr_code(link: str) -> str:
    # Choosing the best of the eight masks would take most of the page's time.
    return segno.make_qr(link, mask=0).svg_inline(omitsize=True, border=2, light="#fff")
