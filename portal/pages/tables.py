"""The table: its waiting room, the game, and its replay."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

import bots
from engine import JSON
from games import AnyGame
from portal.accounts.identity import account_of, player_of
from portal.accounts.models import User
from portal.matches import leaving, seating
from portal.matches.models import Match
from portal.matches.sight import Sight, introduce
from portal.matches.table import Table
from portal.records.editions import load_catalogue
from portal.records.models import Record
from portal.refusals import Forbidden


@require_safe
def table(request: HttpRequest, public_id: str) -> HttpResponse:
    me = player_of(request)
    match = _match(request, public_id)
    at = Table(match)
    if request.headers.get("HX-Request"):
        # The waiting room asks whether anything has changed.
        is_same = request.GET.get("version") == str(match.version)
        return HttpResponse(status=204) if is_same else HttpResponseClientRefresh()
    if not match.snapshot:
        return _waiting_room(request, at)
    user = request.user if isinstance(request.user, User) else User()
    signup = f"{reverse('account_signup')}?{urlencode({'next': request.path})}"
    data = _drawing(match.rules, match.edition_id)
    data["urls"] |= {
        "rematch": reverse("rematch", args=[public_id]),
        "signup": signup if me and me.user is None else None,
    }
    data |= {
        "match": Sight(at).of_player(me),
        "api": f"/api/v1/matches/{public_id}/",
        "socket": f"/ws/matches/{public_id}/",
        "me": user.username or None,
        "preferences": {"sound": user.sound, "hints": user.hints},
    }
    return render(request, "pages/table.html", {"game": match.rules, "match": match, "table": data})


@login_required
@require_POST
def join(request: HttpRequest, public_id: str) -> HttpResponse:
    return redirect(seating.join(_match(request, public_id).pk, account_of(request).player).match)


@require_POST
def leave(request: HttpRequest, public_id: str) -> HttpResponse:
    leaving.stand_up(_match(request, public_id).pk, player_of(request))
    return redirect("home")


@require_POST
def seat_bots(request: HttpRequest, public_id: str) -> HttpResponse:
    match, level = _match(request, public_id), request.POST.get("level", "")
    return redirect(seating.seat_bots(match.pk, player_of(request), level).match)


@require_POST
def rematch(request: HttpRequest, public_id: str) -> HttpResponse:
    me = player_of(request)
    if me is None:
        raise Forbidden("You have no seat at this table.")
    return redirect(seating.rematch(_match(request, public_id).pk, me))


@require_safe
def replay(request: HttpRequest, public_id: str) -> HttpResponse:
    records = Record.objects.visible_to(player_of(request)).filter(replay__isnull=False)
    record = get_object_or_404(records, public_id=public_id)
    assert record.edition_id is not None
    data = _drawing(record.rules, record.edition_id)
    data["urls"]["record"] = record.get_absolute_url()
    data |= {
        "players": [introduce(each.player) for each in record.placings.select_related("player")],
        "frames": f"/api/v1/records/{public_id}/frames/",
    }
    context = {"game": record.rules, "record": record, "table": data}
    return render(request, "pages/replay.html", context)


def _match(request: HttpRequest, public_id: str) -> Match:
    return get_object_or_404(Match.objects.reachable_by(player_of(request)), public_id=public_id)


def _waiting_room(request: HttpRequest, at: Table) -> HttpResponse:
    me, match = player_of(request), at.match
    context = {
        "match": match,
        "seats": at.seats,
        "my_seat": at.find_seat(me),
        "is_maker": me is not None and match.maker_id == me.pk,
        "has_room": any(seat.player is None for seat in at.seats),
        "link": request.build_absolute_uri(match.get_absolute_url()),
        "levels": bots.levels(match.game),
        "options": [option for option in match.rules.options if option.id in match.options],
    }
    return render(request, "pages/waiting.html", context)


def _drawing(game: AnyGame, edition_id: str) -> JSON:
    """What a game's scripts need in order to draw any view of it."""
    return {
        "game": game.name,
        "catalogue": load_catalogue(game.name, edition_id),
        "categories": [{"id": each.id, "label": each.label} for each in game.categories],
        "characters": [{"id": each.id, "label": each.label} for each in game.characters],
        "urls": {
            "rules": reverse("how_to_play", args=[game.name]),
            "cards": f"{reverse('cards', args=[game.name])}?edition={edition_id}",
        },
    }
