"""The home page, and opening a table."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

import bots
from games import all_games, get_game
from portal.accounts.identity import AWAY_AFTER, account_of, player_of, player_or_new_visitor
from portal.accounts.models import Player, User
from portal.matches import seating
from portal.matches.models import Match, Seat
from portal.pages.forms import NewTableForm, QuickStartForm
from portal.pages.games import game_or_404
from portal.pages.navigation import waiting_count
from portal.records.models import ORDER_OF_PLAY, Record
from portal.refusals import Refusal

SHOWN = 12
LIVE_FOR = timedelta(minutes=10)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    me, now = player_of(request), timezone.now()
    my_seats = Seat.objects.filter(player=me, left_at=None) if me else Seat.objects.none()
    mine = Match.objects.under_way().filter(pk__in=my_seats.values("match"))
    waited = set(my_seats.filter(waited=True).values_list("match", flat=True))
    my_tables = list(mine.listed().order_by("updated_at"))
    others = Match.objects.visible_to(me).exclude(pk__in=mine).listed().order_by("-updated_at")
    has_room = Seat.objects.filter(player=None).values("match")
    online = Player.objects.filter(user__last_seen__gt=now - AWAY_AFTER, user__is_active=True)
    played = Record.objects.filter(placings__player=me) if me else Record.objects.none()
    context = {
        "games": [(game, bots.levels(game.name)) for game in all_games()],
        "my_turn": [match for match in my_tables if match.pk in waited],
        "their_turn": [match for match in my_tables if match.pk not in waited],
        "open_tables": others.filter(status=Match.Status.WAITING, pk__in=has_room)[:SHOWN],
        "live": others.filter(status=Match.Status.PLAYING, updated_at__gt=now - LIVE_FOR)[:SHOWN],
        "online": online.order_by("name")[:50],
        "played": played.order_by(*ORDER_OF_PLAY)
        .reverse()
        .prefetch_related("placings__player")[:5],
    }
    return render(request, "pages/home.html", context)


@require_safe
def waiting(request: HttpRequest) -> JsonResponse:
    count = waiting_count(request.user) if isinstance(request.user, User) else 0
    return JsonResponse({"count": count})


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    """One click to a game against bots, or alone. A visitor needs no account for it."""
    form = QuickStartForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a game, and a bot or solo play.")
    game, level = get_game(form.cleaned_data["game"]), form.cleaned_data["bot"]
    rivals = [seating.player_named(game, f"bot:{level}")] if level else []
    me = player_or_new_visitor(request)
    terms = seating.Terms(game, rated=form.cleaned_data["rated"], private=me.user is None)
    return redirect(seating.open_table(me, [me, *rivals], terms).match)


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    game = game_or_404(request.GET.get("game") or all_games()[0].name)
    me = account_of(request).player
    form = NewTableForm(game, request.POST or None, initial={"invite": request.GET.get("invite")})
    if form.is_valid():
        try:
            return redirect(seating.open_table(me, [me, *form.rivals()], form.terms()).match)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    context = {"form": form, "game": game, "games": all_games()}
    return render(request, "pages/new_table.html", context)
