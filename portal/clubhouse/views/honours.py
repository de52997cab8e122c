"""The page that closes a season, made to be shared."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.clubhouse.queries.honours import honours_of
from portal.clubs.views import public_link
from portal.competitions.views.lookups import visible_competition


@require_safe
def honours(request: HttpRequest, public_id: str) -> HttpResponse:
    season = visible_competition(request, public_id)
    context = {
        "competition": season,
        "honours": honours_of(season),
        "next_season": season.next_season(),
        "address": public_link(request, request.path),
    }
    return render(request, "clubhouse/honours.html", context)
