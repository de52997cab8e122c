"""The pages of a match: its waiting room, the game, and its replay."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

import bots
from engine import JSON
from games import AnyGame
from portal.accounts.identity import account_of, player_of
from portal.accounts.models import User
from portal.core.exceptions import Forbidden
from portal.matches.models import Match, Note
from portal.matches.payloads import MatchPayload, player_summary
from portal.matches.runtime import LiveMatch
from portal.matches.services import leaving, notes, seating
from portal.records.editions import load_catalogue
from portal.records.models import Placing, Record
from portal.records.stakes import Stakes


@require_safe
def table(request: HttpRequest, public_id: str) -> HttpResponse:
    me = player_of(request)
    if request.headers.get("HX-Request"):
        return _poll_waiting_room(request, public_id)
    match = _match(request, public_id)
    live = seating.mark_opened(match, me) or LiveMatch(match)
    match = live.match
    if not match.snapshot:
        return _waiting_room(request, live)
    user = request.user if isinstance(request.user, User) else User()
    signup = f"{reverse('account_signup')}?{urlencode({'next': request.path})}"
    data = script_data(match.rules, match.edition_id)
    data["urls"] |= {
        "rematch": reverse("rematch", args=[public_id]),
        "signup": signup if me and me.user is None else None,
    }
    data |= {
        "match": MatchPayload(live).for_player(me),
        "api": reverse("match-detail", args=[public_id]),
        "socket": reverse("match_socket", "portal.matches.realtime.routing", [public_id]),
        "arranged": match.arranged,
        "me": user.username or None,
        "preferences": {"sound": user.sound, "hints": user.hints},
    }
    context = {"game": match.rules, "match": match, "table": data, "stakes": _stakes(live)}
    if live.find_seat(me):
        context |= {"note": notes.read_note(match, me), "longest_note": Note.LONGEST}
    return render(request, "matches/table.html", context)


@login_required
@require_POST
def join(request: HttpRequest, public_id: str) -> HttpResponse:
    return redirect(seating.join(_match(request, public_id).pk, account_of(request).player).match)


@require_POST
def leave(request: HttpRequest, public_id: str) -> HttpResponse:
    leaving.leave_waiting_room(_match(request, public_id).pk, player_of(request))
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
    data = script_data(record.rules, record.edition_id)
    data["urls"]["record"] = record.get_absolute_url()
    placings = list(record.placings.select_related("player"))
    data |= {
        "players": [player_summary(each.player) for each in placings],
        "result": _final_caption(placings),
        "frames": reverse("record-frames", args=[public_id]),
    }
    context = {"game": record.rules, "record": record, "table": data, "audience": _audience(record)}
    return render(request, "matches/replay.html", context)


def _match(request: HttpRequest, public_id: str) -> Match:
    return get_object_or_404(Match.objects.reachable_by(player_of(request)), public_id=public_id)


def _stakes(live: LiveMatch) -> Stakes:
    is_waiting = live.match.status == Match.Status.WAITING  # A bot may yet take an invited seat.
    return Stakes.of(
        live.match, [s.player if s.joined or not is_waiting else None for s in live.seats]
    )


def _poll_waiting_room(request: HttpRequest, public_id: str) -> HttpResponse:
    """Answer the waiting room's poll: 204 if nothing has changed, or else refresh or redirect."""
    me = player_of(request)
    match = Match.objects.reachable_by(me).filter(public_id=public_id).first()
    if match and request.GET.get("version") == str(match.version):
        return HttpResponse(status=204)
    if me and match is None:
        messages.info(request, "That table has begun without you, or was closed.")
        return HttpResponseClientRedirect(reverse("home"))
    if me and match and match.snapshot and not match.seats.filter(player=me).exists():
        messages.info(request, "The game has begun without you. You can watch it here.")
    return HttpResponseClientRefresh()


def _final_caption(placings: list[Placing]) -> str:
    """The caption of a replay's last frame, in which ``{2}`` stands for the name of seat 2."""
    ranked = sorted(placings, key=lambda each: each.place)
    if any(each.score is None for each in ranked):
        return ""
    return f"Final score: {', '.join(f'{{{each.seat}}} {each.score}' for each in ranked)}."


def _audience(record: Record) -> str:
    """A sentence on who can open the record's link, or "" if anyone can."""
    if record.private:
        return "This game is private, so only its players can open the link."
    if record.is_hidden:
        return "Until this challenge closes, only its player can open the link."
    if record.club and record.club.private:
        return f"Only its players and members of {record.club} can open the link."
    return ""


def _waiting_room(request: HttpRequest, live: LiveMatch) -> HttpResponse:
    me, match = player_of(request), live.match
    context = {
        "match": match,
        "seats": live.seats,
        "stakes": _stakes(live),
        "my_seat": live.find_seat(me),
        "is_maker": me is not None and match.maker_id == me.pk,
        "has_room": any(seat.player is None for seat in live.seats),
        "link": request.build_absolute_uri(match.get_absolute_url()),
        "levels": bots.levels(match.game),
        "options": [option for option in match.rules.options if option.id in match.options],
    }
    return render(request, "matches/waiting.html", context)


def script_data(game: AnyGame, edition_id: str) -> JSON:
    """The data that a game's JavaScript needs, both for live play and for a replay."""
    return {
        "game": game.name,
        "catalogue": load_catalogue(game.name, edition_id),
        "categories": [{"id": each.id, "label": each.label} for each in game.categories],
        "characters": [{"id": each.id, "label": each.label} for each in game.characters],
        "urls": {
            "rules": f"{reverse('how_to_play', args=[game.name])}?edition={edition_id}",
            "cards": f"{reverse('cards', args=[game.name])}?edition={edition_id}",
        },
    }
