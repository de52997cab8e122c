"""The start of a guided game, the pages that teach a game, and the parts that other pages load."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import player_of, player_or_new_visitor
from portal.core.shortcuts import game_or_404
from portal.learn.queries import goals
from portal.learn.queries.guidance import guidance
from portal.learn.services import lessons
from portal.matches.models import Match
from portal.records.models import Record


@require_POST
def start_lesson(request: HttpRequest, name: str) -> HttpResponse:
    """Start the guided game, or return to it. A visitor needs no account."""
    game = game_or_404(name)
    return redirect(lessons.start_or_resume(player_or_new_visitor(request), game))


@require_safe
@never_cache
def table_guidance(request: HttpRequest, public_id: str) -> JsonResponse:
    me = player_of(request)
    match = get_object_or_404(Match.objects.reachable_by(me), public_id=public_id)
    return JsonResponse(guidance(match, me))


@require_safe
def standing(request: HttpRequest, public_id: str) -> HttpResponse:
    """The part of a record's page that the end of a solo game also shows."""
    me = player_of(request)
    record = get_object_or_404(Record.objects.visible_to(me), public_id=public_id)
    return render(request, "learn/_standing.html", {"standing": goals.standing(record, me)})


@require_safe
def illustrated_page(request: HttpRequest, name: str, page: str) -> HttpResponse:
    """A page of How to play whose pictures are positions from the guided game."""
    game = game_or_404(name)
    if game.lesson is None:
        raise Http404(f"{game.title} has no such page.")
    context = {"game": game, "catalogue": game.catalogue(game.editions[game.lesson.edition])}
    return render(request, f"games/{game.name}/{page}.html", context | {"page": page})


@require_safe
def character_advice(request: HttpRequest, name: str, id: str) -> HttpResponse:
    game = game_or_404(name)
    character = next((each for each in game.characters if each.id == id), None)
    if character is None:
        raise Http404(f"{game.title} has no such character.")
    context = {"game": game, "catalogue": game.catalogue(game.newest_edition), "page": "advice"}
    return render(request, f"games/{game.name}/{id}.html", context | {"character": character})
