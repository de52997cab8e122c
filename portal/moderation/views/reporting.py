"""The pages on which a player makes a report, and sees their own reports and sanctions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.clubs.views import form_page
from portal.core.exceptions import Refusal
from portal.moderation.forms import ReportForm
from portal.moderation.models import Report
from portal.moderation.services import reports
from portal.social.queries import has_blocked


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    me = account_of(request).player
    mine = Report.objects.filter(reporter=me).listed().order_by("-pk")
    page = Paginator(mine, 50).get_page(request.GET.get("page"))
    context = {"page": page, "sanctions": me.sanctions.all()}
    return render(request, "moderation/reports.html", context)


@login_required
@form_page
def create(request: HttpRequest) -> HttpResponse:
    """Report the `player`, `match` or `line` that the query string names."""
    me = account_of(request).player
    named = {name: request.GET.get(name, "") for name in ("player", "match", "line")}
    draft = reports.draft_report(me, **named)
    form = ReportForm(request.POST or None, label_suffix="")
    if form.is_valid():
        try:
            reports.file_report(draft, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, "Your report is with the site's staff.")
            return redirect("reports")
    can_block = draft.player and draft.player.user_id and not has_blocked(me, draft.player)
    context = {"report": draft, "form": form, "can_block": can_block}
    return render(request, "moderation/new_report.html", context)


@login_required
@require_POST
def withdraw(request: HttpRequest, public_id: str) -> HttpResponse:
    mine = account_of(request).player.complaints
    reports.withdraw_report(get_object_or_404(mine, public_id=public_id))
    messages.success(request, "Your report is withdrawn.")
    return redirect("reports")
