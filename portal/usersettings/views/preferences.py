"""The pages for a user's notices, preferences, holidays and muted players."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.accounts.models import Holiday
from portal.accounts.notifications.wording import render_sentences
from portal.accounts.services import holidays
from portal.core.exceptions import Refusal
from portal.matches.services import chat
from portal.usersettings.forms import HolidayForm, PreferencesForm


@login_required
@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    """List the latest notices, and mark them as read."""
    user = account_of(request)
    latest = list(user.notices.filter(listed=True)[:100])
    if latest:
        user.notices.filter(read=False, pk__lte=latest[0].pk).update(read=True)
    worded = list(zip(latest, render_sentences(latest), strict=True))
    return render(request, "usersettings/notices.html", {"notices": worded})


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = PreferencesForm(request.POST or None, instance=user, label_suffix="")
    if form.is_valid():
        user.save(update_fields=PreferencesForm.Meta.fields)
        messages.success(request, "Your settings are saved.")
        return redirect("settings")
    context = {
        "form": form,
        "holiday": Holiday.objects.current().filter(player=user.player).first(),
        "days_left": holidays.holiday_days_left(user.player),
        "mutes": user.player.mutes.select_related("muted"),
    }
    return render(request, "usersettings/settings.html", context)


@login_required
@require_POST
def holiday(request: HttpRequest) -> HttpResponse:
    player, form = account_of(request).player, HolidayForm(request.POST)
    if "end" in request.POST:
        holidays.end_holiday(player)
    elif form.is_valid():
        holidays.start_holiday(player, form.cleaned_data["days"])
    else:
        raise Refusal("A holiday is a whole number of days.")
    return redirect("settings")


@login_required
@require_POST
def unmute(request: HttpRequest, name: str) -> HttpResponse:
    chat.unmute(account_of(request).player, name)
    return redirect("settings")
