"""The staff's queue of reports, and the pages on which they act."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.accounts.models import Player
from portal.clubs.views import form_page
from portal.core.exceptions import Refusal
from portal.core.shortcuts import cleaned_or_refused, redirect_back
from portal.matches.models import Match
from portal.moderation.forms import LiftForm, NoteForm, SanctionForm
from portal.moderation.models import Report, Sanction
from portal.moderation.queries import evidence_for, reports_about
from portal.moderation.services import reports, sanctions


@login_required
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    is_closed = "closed" in request.GET
    page = _page(request, Report.objects.for_staff(staff_of(request)).queue(closed=is_closed))
    return render(request, "moderation/queue.html", {"page": page, "is_closed": is_closed})


@login_required
@form_page
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    staff, found = staff_of(request), _report(request, public_id)
    accused = found.accused()
    form = SanctionForm(accused, request.POST or None)
    if _impose(request, form, found):
        return redirect("staff_reports")
    context = {
        "report": found,
        "evidence": evidence_for(found),
        "can_watch": Match.objects.reachable_by(staff).filter(pk=found.match_id or 0).exists(),
        "accused": accused,
        "sanctions": Sanction.objects.listed().filter(player__in=accused),
        "form": form,
    }
    return render(request, "moderation/report.html", context)


@login_required
@require_POST
def close(request: HttpRequest, public_id: str) -> HttpResponse:
    found = _report(request, public_id)
    reports.close_report(staff_of(request), found, **cleaned_or_refused(NoteForm(request.POST)))
    messages.success(request, "The report is closed.")
    return redirect("staff_reports")


@login_required
@form_page
def player(request: HttpRequest, handle: str) -> HttpResponse:
    staff = staff_of(request)
    found = get_object_or_404(Player, handle=handle, user__isnull=False)
    form = SanctionForm([found], request.POST or None)
    if _impose(request, form):
        return redirect("staff_player", handle)
    context = {
        "player": found,
        "reports": reports_about(found, staff),
        "sanctions": Sanction.objects.listed().filter(player=found),
        "form": form,
    }
    return render(request, "moderation/player.html", context)


@login_required
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    staff_of(request)
    return render(
        request, "moderation/log.html", {"page": _page(request, Sanction.objects.listed())}
    )


@login_required
@require_POST
def lift(request: HttpRequest, public_id: str) -> HttpResponse:
    staff, sanction = staff_of(request), get_object_or_404(Sanction, public_id=public_id)
    sanctions.lift(staff, sanction, **cleaned_or_refused(LiftForm(request.POST)))
    messages.success(request, f"The {sanction.kind} is lifted.")
    return redirect_back(request, "staff_sanctions")


def staff_of(request: HttpRequest) -> Player:
    player = account_of(request).player
    reports.require_staff(player)
    return player


def _impose(request: HttpRequest, form: SanctionForm, report: Report | None = None) -> bool:
    """Impose the form's sanction, or leave the reason why not among its errors."""
    if not form.is_valid():
        return False
    try:
        made = sanctions.impose(staff_of(request), report=report, **form.cleaned_data)
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
        return False
    messages.success(request, f"The {made.kind} of {made.player} is recorded.")
    return True


def _report(request: HttpRequest, public_id: str) -> Report:
    return get_object_or_404(Report.objects.for_staff(staff_of(request)), public_id=public_id)


def _page(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, 50).get_page(request.GET.get("page"))
