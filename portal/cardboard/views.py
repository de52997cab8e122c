"""The pages for recording a cardboard game, and for confirming, disputing and correcting it."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games import all_games
from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.accounts.notifications.wording import render_sentences
from portal.cardboard.forms import ConfirmationForm, NewGameForm, ResultForm, RulingForm
from portal.cardboard.models import CardboardGame
from portal.cardboard.queries import usual_game
from portal.cardboard.services import games
from portal.cardboard.services.scoresheets import CardboardSheet
from portal.clubs.views import club_context, form_page, visible_club
from portal.competitions.models import Fixture
from portal.competitions.outcomes import current_reports
from portal.competitions.views.disputes import dispute_context
from portal.core.forms import refusals_shown_on
from portal.core.shortcuts import cleaned_or_refused, game_or_404

MOST_SUGGESTED = 1000
MOST_OWED_SHOWN = 5
RECORDED_BEFORE = (
    "The club had this game already, so your entry went to it. If you played a second one, record"
    " it again and say so under “More”."
)


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    club, status = visible_club(request, slug), CardboardGame.Status
    entered = club.cardboard_games.exclude(status=status.PLAYING).listed()
    rows = entered.alias(waits=Q(status=status.REPORTED)).order_by("-waits", "-played_at", "-pk")
    context = {"page": Paginator(rows, 30).get_page(request.GET.get("page"))}
    return render(request, "cardboard/index.html", club_context(request, club) | context)


@login_required
@form_page
def record(request: HttpRequest, slug: str) -> HttpResponse:
    club, me = visible_club(request, slug), account_of(request).player
    games.require_member(club, me)
    rules = game_or_404(request.GET.get("game") or usual_game(club))
    form = NewGameForm(rules, me, request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            game, is_new = games.record_game(club, me, **form.arguments())
            if not is_new:
                messages.info(request, RECORDED_BEFORE)
            return redirect(game)
    owed = Fixture.objects.filter(
        competition__club=club, status=Fixture.Status.PLAYING, match=None, sides__entry__player=me
    )
    members = club.players().exclude(kind=Player.Kind.BOT).values_list("name", flat=True)
    context = {
        "club": club,
        "form": form,
        "games": all_games(),
        "members": members[:MOST_SUGGESTED],
        "owed": owed.listed()[:MOST_OWED_SHOWN],
    }
    return render(request, "cardboard/record.html", context)


@form_page
def game_page(request: HttpRequest, public_id: str) -> HttpResponse:
    game, me = _visible_game(request, public_id), player_of(request)
    form = ResultForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            games.enter_result(game, account_of(request).player, **form.arguments())
            return redirect(game)
        # The refusal says what has changed, so sending the form again is an informed choice.
        form.data = {**dict(form.data.items()), "version": game.version}
    sheet, log = CardboardSheet(game), list(game.log.select_related("actor"))
    characters = {each.id: each.label for each in game.rules.characters}
    context = {
        "game": game,
        "me": me,
        "form": form,
        "sides": [(side, characters.get(side.character)) for side in game.sides.all()],
        "may_report": sheet.may_report(me),
        "needs_everyone": sheet.needs_everyone(),
        "has_reported": me is not None and any(each.author == me for each in current_reports(game)),
        "log": list(zip(log, render_sentences(log), strict=True)),
    }
    shared = club_context(request, game.club) | dispute_context(game)
    return render(request, "cardboard/game.html", context | shared)


@login_required
@require_POST
def confirm(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _visible_game(request, public_id)
    asked = cleaned_or_refused(ConfirmationForm(request.POST))
    games.confirm(game, account_of(request).player, **asked)
    return redirect(game)


@login_required
@require_POST
def rule(request: HttpRequest, public_id: str, action: Callable[..., None]) -> HttpResponse:
    game = _visible_game(request, public_id)
    action(game, player_of(request), **cleaned_or_refused(RulingForm(request.POST)))
    return redirect(game)


@login_required
@require_POST
def withdraw(request: HttpRequest, public_id: str) -> HttpResponse:
    game = _visible_game(request, public_id)
    games.withdraw(game, account_of(request).player)
    messages.success(request, "The game is taken back.")
    return redirect(game.club)


def _visible_game(request: HttpRequest, public_id: str) -> CardboardGame:
    visible = CardboardGame.objects.visible_to(player_of(request))
    return get_object_or_404(visible.listed(), public_id=public_id)
