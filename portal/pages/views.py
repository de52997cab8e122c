"""The home page, and the pages about the games themselves."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

import bots
from games import AnyGame, all_games
from portal.accounts.identity import player_of
from portal.core.shortcuts import game_or_404
from portal.matches.models import Match, Seat
from portal.records.editions import load_catalogue, load_edition, offered_editions
from portal.records.models import ORDER_OF_PLAY, Edition, Record
from portal.social.queries import online_players

SHOWN = 12
LIVE_FOR = timedelta(minutes=10)
"""The home page lists a match as live for this long after it last changed."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    me, now = player_of(request), timezone.now()
    my_seats = Seat.objects.filter(player=me, left_at=None) if me else Seat.objects.none()
    mine = Match.objects.under_way().filter(pk__in=my_seats.values("match"))
    waited = set(my_seats.filter(waited=True).values_list("match", flat=True))
    my_tables = list(mine.listed().order_by("updated_at"))
    others = Match.objects.visible_to(me).exclude(pk__in=mine).listed().order_by("-updated_at")
    played = Record.objects.filter(placings__player=me) if me else Record.objects.none()
    context = {
        "games": [(game, bots.levels(game.name)) for game in all_games()],
        "my_turn": [match for match in my_tables if match.pk in waited],
        "their_turn": [match for match in my_tables if match.pk not in waited],
        "live": others.filter(status=Match.Status.PLAYING, updated_at__gt=now - LIVE_FOR)[:SHOWN],
        "online": online_players(me).order_by("name")[:50],
        "played": played.order_by(*ORDER_OF_PLAY)
        .reverse()
        .prefetch_related("placings__player")[:5],
    }
    return render(request, "pages/home.html", context)


def _edition_context(request: HttpRequest, game: AnyGame) -> dict[str, Any]:
    """The edition in the query string, or else the default, and the editions to choose from."""
    editions = list(offered_editions(game))
    chosen = request.GET.get("edition") or game.newest_edition.id
    edition = get_object_or_404(Edition.objects.defer("text"), game=game.name, id=chosen)
    if edition not in editions:
        editions.append(edition)
    return {"game": game, "edition": edition, "editions": editions}


@require_safe
def how_to_play(request: HttpRequest, name: str) -> HttpResponse:
    context = _edition_context(request, game_or_404(name))
    context["values"] = load_edition(context["edition"].id).values
    context["catalogue"] = load_catalogue(name, context["edition"].id)
    return render(request, f"games/{name}.html", context)


@require_safe
def cards(request: HttpRequest, name: str) -> HttpResponse:
    context = _edition_context(request, game_or_404(name))
    context["table"] = {"game": name, "catalogue": load_catalogue(name, context["edition"].id)}
    return render(request, "pages/cards.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/about.html", {"games": all_games()})
