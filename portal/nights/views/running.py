"""The organiser's page on the night, and its forms: attendance, tables and the timer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import all_games
from portal.accounts.identity import account_of
from portal.cardboard.queries import usual_game
from portal.cardboard.services.validation import seat_counts
from portal.clubs.services.membership import member_named
from portal.core.shortcuts import cleaned_or_refused
from portal.nights.forms import AttendanceForm, MoveForm, SeatingForm, TableForm, TimerForm
from portal.nights.models import Night
from portal.nights.queries.attendance import register
from portal.nights.queries.tables import free_players, present
from portal.nights.services import attendance, tables
from portal.nights.services.timer import USUAL_MINUTES, set_timer
from portal.nights.views.lookups import night_context, organised_night


@login_required
@require_safe
def dashboard(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    all_tables, lines = list(night.tables.listed()), register(night)
    counts = {count for game in all_games() for count in seat_counts(game)}
    free = free_players(night, all_tables)
    open_tables = [table for table in all_tables if table.round == night.round and table.is_open]
    context = {
        "expected": [line for line in lines if line.is_expected],
        "others": [line for line in lines if not line.is_expected],
        "before": " ".join(line.player.handle for line in lines if line.is_here),
        "present": present(night),
        "free": free,
        "movable": [
            *free,
            *(player for each in open_tables if each.game for player in each.players),
        ],
        "tables": all_tables,
        "open_tables": open_tables,
        "games": all_games(),
        "usual_game": usual_game(night.club),
        "seat_counts": sorted(counts, reverse=True),
        "usual_minutes": USUAL_MINUTES,
    }
    return render(request, "nights/run.html", night_context(request, night) | context)


@login_required
@require_POST
def take_attendance(request: HttpRequest, public_id: str) -> HttpResponse:
    night, me = organised_night(request, public_id), account_of(request).player
    form = AttendanceForm(request.POST)
    newcomer = cleaned_or_refused(form)["newcomer"]
    ticked, unticked = form.ticked_and_unticked()
    attendance.mark(night, me, night.club.players().filter(handle__in=ticked))
    attendance.unmark(night, me, night.club.players().filter(handle__in=unticked))
    for warning in attendance.admit_by_name(night, me, newcomer) if newcomer else ():
        messages.warning(request, warning)
    return _back(night)


@login_required
@require_POST
def seat(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    tables.seat(night, account_of(request).player, **cleaned_or_refused(SeatingForm(request.POST)))
    return _back(night, "#tables")


@login_required
@require_POST
def move(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    asked = cleaned_or_refused(MoveForm(request.POST))
    game = asked["to"] if asked["to"] in {each.name for each in all_games()} else ""
    table = tables.table_named(night, asked["to"]) if asked["to"] and not game else None
    player = member_named(night.club, asked["player"])
    tables.move(night, account_of(request).player, player, table, game=game)
    return _back(night, "#tables")


@login_required
@require_POST
def break_up(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    table = tables.table_named(night, cleaned_or_refused(TableForm(request.POST))["table"])
    tables.break_up(table, account_of(request).player)
    return _back(night, "#tables")


@login_required
@require_POST
def timer(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    set_timer(night, account_of(request).player, **cleaned_or_refused(TimerForm(request.POST)))
    return _back(night, "#timer")


def _back(night: Night, fragment: str = "") -> HttpResponse:
    return redirect(reverse("run_night", args=[night.public_id]) + fragment)
