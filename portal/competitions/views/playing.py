"""What players do: enter, check in, challenge, and report a game."""

from zlib import crc32

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.clubs.views import form_page
from portal.competitions.forms.results import ReportForm
from portal.competitions.models import Competition
from portal.competitions.services import challenges, entries, reports
from portal.competitions.views.actions import FIXTURE_ACTIONS, attempt, offered
from portal.competitions.views.disputes import dispute_context
from portal.competitions.views.lookups import (
    competition_context,
    unchanged,
    visible_competition,
    visible_fixture,
)
from portal.core.exceptions import Conflict, Refusal


@login_required
@require_POST
def enter(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    entries.enter(competition, account_of(request).player)
    return redirect(competition)


@login_required
@require_POST
def leave(request: HttpRequest, public_id: str) -> HttpResponse:
    competition, me = visible_competition(request, public_id), account_of(request).player
    entries.withdraw(competition, me, me)
    messages.success(request, "You have withdrawn.")
    return redirect(competition)


@login_required
@require_POST
def check_in(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    entries.check_in(competition, player_of(request), _on_behalf_of(request, competition))
    return redirect(competition)


@login_required
@require_POST
def challenge(request: HttpRequest, public_id: str) -> HttpResponse:
    ladder = visible_competition(request, public_id)
    names = request.POST.getlist("defender")[: ladder.seats]
    defenders = [entries.entrant_named(ladder, name) for name in names]
    me = account_of(request).player
    return redirect(challenges.challenge(ladder, me, me, defenders))


@form_page
def fixture_page(request: HttpRequest, public_id: str) -> HttpResponse:
    try:
        fixture, me = visible_fixture(request, public_id), player_of(request)
    except Http404:
        if "seen" in request.GET:  # It was paired again or taken back while the page was open.
            return HttpResponseClientRefresh()
        raise
    # Not the competition's version: news of other tables would wipe a half-typed result.
    sides = [(s.entry_id, s.substitute_id, s.accepted, s.absent) for s in fixture.sides.all()]
    stamp = crc32(repr([fixture.status, fixture.version, fixture.deadline, sides]).encode())
    if answer := unchanged(request, stamp):
        return answer
    form = ReportForm(fixture, request.POST if request.method == "POST" else None)
    if request.method == "POST":
        reports.require_seat(fixture, me)
        if attempt(form, reports.report, fixture, me):
            return redirect(fixture)
    context = competition_context(request, fixture.competition) | dispute_context(fixture)
    context |= {
        "fixture": fixture,
        "stamp": stamp,
        "form": form,
        "my_side": fixture.side_of(me),
        "actions": offered(FIXTURE_ACTIONS, fixture) if context["is_organiser"] else {},
    }
    return render(request, "competitions/fixture.html", context)


@login_required
@require_POST
def confirm(request: HttpRequest, public_id: str) -> HttpResponse:
    fixture = visible_fixture(request, public_id)
    try:
        revision = int(request.POST.get("revision", 0))
        report = int(request.POST.get("report", 0))
    except ValueError:
        raise Refusal("That is not a result to confirm.") from None
    try:
        reports.confirm(fixture, account_of(request).player, revision=revision, report=report)
    except Conflict as conflict:
        messages.error(request, conflict.detail)
        return redirect(fixture)
    fixture.refresh_from_db()
    if fixture.is_in_dispute:
        messages.success(request, "Your agreement is noted. The players who differ must agree too.")
        return redirect(fixture)
    messages.success(request, f"The result of {fixture} is confirmed.")
    if fixture.competition.is_running and not fixture.side_of(player_of(request)):
        return redirect("organise", fixture.competition.public_id)
    return redirect(fixture.competition)


@login_required
@require_POST
def accept(request: HttpRequest, public_id: str) -> HttpResponse:
    fixture = visible_fixture(request, public_id)
    challenges.accept(fixture, account_of(request).player)
    return redirect(fixture)


@login_required
@require_POST
def decline(request: HttpRequest, public_id: str) -> HttpResponse:
    fixture = visible_fixture(request, public_id)
    challenges.decline(fixture, account_of(request).player)
    messages.success(request, "You have declined the challenge.")
    return redirect(fixture.competition)


@login_required
@require_POST
def retract(request: HttpRequest, public_id: str) -> HttpResponse:
    fixture = visible_fixture(request, public_id)
    challenges.retract(fixture, player_of(request))
    return redirect(fixture.competition)


def _on_behalf_of(request: HttpRequest, competition: Competition) -> Player:
    name = request.POST.get("player")
    return entries.entrant_named(competition, name) if name else account_of(request).player
