"""The staff's balance reports."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import get_game
from portal.editions.forms import BalanceForm
from portal.editions.models import BalanceReport
from portal.editions.queries import BalanceFigures
from portal.editions.services.balance import LEVEL, request_report
from portal.editions.views.access import require_staff
from portal.records.models import Edition


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def reports(request: HttpRequest, edition_id: str) -> HttpResponse:
    require_staff(request)
    edition = get_object_or_404(Edition, id=edition_id)
    game = get_game(edition.game)
    form = BalanceForm(game, request.POST or None)
    if form.is_valid():
        return redirect(request_report(edition, **form.cleaned_data))
    context = {"edition": edition, "game": game, "form": form, "level": LEVEL}
    return render(request, "editions/balance_reports.html", context)


@login_required
@require_safe
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    require_staff(request)
    found = get_object_or_404(BalanceReport, public_id=public_id)
    context = {
        "report": found,
        "game": get_game(found.edition.game),
        "level": LEVEL,
        "figures": BalanceFigures(found) if found.games_played else None,
    }
    return render(request, "editions/balance_report.html", context)


@login_required
@require_POST
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    require_staff(request)
    found = get_object_or_404(BalanceReport, public_id=public_id)
    found.delete()
    messages.success(request, "The report is deleted.")
    return redirect("balance_reports", found.edition_id)
