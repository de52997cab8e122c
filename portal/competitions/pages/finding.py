"""What a page is about, as far as the person asking may see it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from portal.accounts.identity import player_of
from portal.clubs.views import club_context
from portal.competitions.models import Competition, Entry, Fixture, Round
from portal.competitions.running import current_round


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
    """The one in the address, or else the one in play, or else the last."""
    asked = (r for r in competition.rounds.all() if str(r.number) == request.GET.get("round"))
    return next(asked, None) or current_round(competition) or competition.rounds.last()


def progress(competition: Competition) -> dict[str, Any]:
    """The present round, and how many of its games have ended."""
    round = current_round(competition)
    if round is None:
        return {}
    games = round.fixtures.exclude(status=Fixture.Status.BYE)
    return {
        "round": round,
        "games": games.count(),
        "ended": games.count() - games.pending().count(),
    }


def unchanged(request: HttpRequest, stamp: object) -> HttpResponse | None:
    """The answer to a live page that asks again, if it already shows the present state."""
    return HttpResponse(status=204) if request.GET.get("seen") == str(stamp) else None
