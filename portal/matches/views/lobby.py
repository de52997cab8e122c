"""The pages that open a table, and the count of games that wait for a user."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.views.decorators.http import require_POST, require_safe

from games import all_games, get_game
from portal.accounts.identity import account_of, player_or_new_visitor
from portal.accounts.models import User
from portal.core.exceptions import Refusal
from portal.core.shortcuts import game_or_404
from portal.matches.forms import NewTableForm, QuickStartForm
from portal.matches.models import Seat
from portal.matches.services import seating
from portal.matches.services.first_game import first_game_options


@require_safe
def waiting(request: HttpRequest) -> JsonResponse:
    """The number of the user's pending turns and invitations, which pages poll."""
    count = Seat.objects.waiting_for(request.user).count() if isinstance(request.user, User) else 0
    return JsonResponse({"count": count})


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    """Start a game against a bot, or a solo game. A visitor needs no account for it."""
    form = QuickStartForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a game, and a bot or solo play.")
    game, level = get_game(form.cleaned_data["game"]), form.cleaned_data["bot"]
    rivals = [seating.player_named(game, f"bot:{level}")] if level else []
    me = player_or_new_visitor(request)
    rated = form.cleaned_data["rated"]
    options = {} if rivals or rated else first_game_options(me, game)
    terms = seating.Terms(game, rated=rated, private=me.user is None, options=options)
    return redirect(seating.open_table(me, [me, *rivals], terms).match)


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    game = game_or_404(request.GET.get("game") or all_games()[0].name)
    if request.headers.get("HX-Request"):
        # Whenever a choice changes, the form asks which ratings the game would count for.
        stakes = NewTableForm(game, request.POST).stakes()
        return HttpResponse(escape(stakes.sentence))
    me = account_of(request).player
    form = NewTableForm(game, request.POST or None, initial={"invite": request.GET.get("invite")})
    if form.is_valid():
        try:
            return redirect(seating.open_table(me, [me, *form.rivals()], form.terms()).match)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    context = {"form": form, "game": game, "games": all_games()}
    return render(request, "matches/new_table.html", context)
