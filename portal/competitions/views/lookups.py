"""Finds what a request is about, among what its user may see, and builds the shared context."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from portal.accounts.identity import player_of
from portal.clubs.views import club_context
from portal.competitions.models import Competition, Entry, Fixture, Round


def visible_competition(request: HttpRequest, public_id: str) -> Competition:
    visible = Competition.objects.visible_to(player_of(request))
    return get_object_or_404(visible, public_id=public_id)


def visible_fixture(request: HttpRequest, public_id: str) -> Fixture:
    visible = Fixture.objects.visible_to(player_of(request))
    return get_object_or_404(visible.listed(), public_id=public_id)


def competition_context(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    me = player_of(request)
    entry = competition.entries.filter(player=me).exclude(status=Entry.Status.WITHDRAWN).first()
    context = {"competition": competition, "me": me, "entry": entry, "stamp": competition.version}
    return club_context(request, competition.club) | context


def round_asked_for(request: HttpRequest, competition: Competition) -> Round | None:
    """The round in the query string, or else the current one, or else the last."""
    asked = (r for r in competition.rounds.all() if str(r.number) == request.GET.get("round"))
    return next(asked, None) or competition.current_round() or competition.rounds.last()


def division_asked_for(request: HttpRequest) -> int | None:
    asked = request.GET.get("division", "")
    return int(asked) if asked.isdecimal() and len(asked) <= 3 else None


def progress(competition: Competition) -> dict[str, Any]:
    """The present round, and how many of its games have ended or have yet to open."""
    round = competition.current_round() if competition.is_running else None
    if round is None or round.starts_at is None:
        is_drawing = competition.is_running and competition.format.has_rounds
        return {"is_drawing": is_drawing, "drawn": competition.fixtures.count()}
    games = round.fixtures.exclude(status=Fixture.Status.BYE)
    count, unopened = games.count(), games.filter(status=Fixture.Status.PLANNED).count()
    return {
        "round": round,
        "games": count,
        "ended": count - games.pending().count(),
        "opened": count - unopened,
        "is_opening": round.started and unopened > 0,
    }


def unchanged(request: HttpRequest, stamp: object) -> HttpResponse | None:
    """A 204 response if a polling page already shows this version, or else None."""
    return HttpResponse(status=204) if request.GET.get("seen") == str(stamp) else None
