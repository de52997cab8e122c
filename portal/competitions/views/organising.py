"""The pages that only a club's organisers may open."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games import all_games
from portal.accounts.identity import player_of
from portal.clubs.services.membership import require_organiser
from portal.clubs.views import form_page, organised_club
from portal.competitions.formats import FORMATS
from portal.competitions.forms.settings import SettingsForm
from portal.competitions.models import Competition, Fixture
from portal.competitions.services import setup, validation
from portal.competitions.views.actions import (
    COMPETITION_ACTIONS,
    FIXTURE_ACTIONS,
    Action,
    attempt,
    offered,
)
from portal.competitions.views.lookups import (
    competition_context,
    progress,
    unchanged,
    visible_competition,
    visible_fixture,
)
from portal.core.exceptions import Refusal

GAMES_ON_A_PAGE = 60


@login_required
@form_page
def create(request: HttpRequest, slug: str) -> HttpResponse:
    club, blank = organised_club(request, slug), _blank(request)
    if blank and (why := blank.format.why_unsuitable()):
        messages.error(request, why)
        blank = None
    if blank is None:
        formats = [Competition(kind=kind).format for kind in FORMATS]
        formats.sort(key=lambda format: not format.has_one_game_a_round)  # Tournaments come first.
        context = {"club": club, "games": all_games(), "formats": formats}
        return render(request, "competitions/choose.html", context)
    form = SettingsForm(blank, request.POST or None)
    if form.is_valid():
        settings = {"kind": blank.kind, "game": blank.game, **form.settings()}
        try:
            return redirect(setup.create_competition(club, player_of(request), **settings))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return render(request, "competitions/settings.html", {"club": club, "form": form})


@login_required
@require_POST
def outline(request: HttpRequest, slug: str) -> HttpResponse:
    """Describe the competition that the settings typed so far would make. The form polls this."""
    club, blank = organised_club(request, slug), _blank(request)
    if blank is None:
        raise Refusal("Choose a kind of competition and a game.")
    form = SettingsForm(blank, request.POST)
    form.fields["name"].required = False
    text = "Fill in the settings to see how long it takes."
    if form.is_valid():
        try:
            drafted = setup.draft(club, kind=blank.kind, game=blank.game, **form.settings())
            text = validation.outline(drafted, form.cleaned_data["entrants"] or 16)
        except Refusal as refusal:
            text = refusal.detail
    return render(request, "competitions/outline.html", {"text": text})


@login_required
@form_page
def change(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = _organised(request, public_id)
    form = SettingsForm(competition, request.POST or None)
    if form.is_valid():
        try:
            setup.change_competition(competition, player_of(request), **form.settings())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            competition.refresh_from_db()
        else:
            messages.success(request, "The settings are saved.")
            return redirect(competition)
    return render(request, "competitions/settings.html", {"club": competition.club, "form": form})


@login_required
@require_safe
def dashboard(request: HttpRequest, public_id: str) -> HttpResponse:
    """The Organise tab: the games in play, and the actions that apply."""
    competition = _organised(request, public_id)
    if answer := unchanged(request, competition.version):
        return answer
    context = competition_context(request, competition) | progress(competition)
    # Those that await confirmation come first.
    in_play = competition.fixtures.in_play().listed().order_by("-status", "pk")
    context |= {
        "tab": "organise",
        "actions": offered(COMPETITION_ACTIONS, competition),
        "page": Paginator(in_play, GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "competitions/organise.html", context)


@login_required
@form_page
def act(request: HttpRequest, public_id: str, name: str) -> HttpResponse:
    competition = _organised(request, public_id)
    return _action_page(request, COMPETITION_ACTIONS[name], competition, competition)


@login_required
@form_page
def act_on_fixture(request: HttpRequest, public_id: str, name: str) -> HttpResponse:
    fixture = visible_fixture(request, public_id)
    require_organiser(fixture.competition.club, player_of(request))
    return _action_page(request, FIXTURE_ACTIONS[name], fixture, fixture.competition)


def _action_page(
    request: HttpRequest, action: Action[Any], subject: Any, competition: Competition
) -> HttpResponse:
    form = action.form(subject, request.POST if request.method == "POST" else None)
    is_fixture, logged = isinstance(subject, Fixture), competition.log.first()
    was_in_play = is_fixture and subject.is_in_play
    if attempt(form, action.run, subject, player_of(request)):
        lines = competition.log.filter(actor=player_of(request), pk__gt=logged.pk if logged else 0)
        messages.success(request, str(lines.first() or "Nothing has changed."))
        for warning in form.warnings:
            messages.warning(request, warning)
        if was_in_play and competition.is_running:
            return redirect("organise", competition.public_id)
        return redirect(subject if is_fixture and not was_in_play else competition)
    context = {"competition": competition, "subject": subject, "action": action, "form": form}
    return render(request, "competitions/action.html", context)


def _organised(request: HttpRequest, public_id: str) -> Competition:
    competition = visible_competition(request, public_id)
    require_organiser(competition.club, player_of(request))
    return competition


def _blank(request: HttpRequest) -> Competition | None:
    """An unsaved competition of the kind and game in the address, if it names them."""
    kind = request.GET.get("kind", "")
    game = next((game for game in all_games() if game.name == request.GET.get("game")), None)
    if game is None or kind not in FORMATS:
        return None
    return Competition(kind=kind, game=game.name)
