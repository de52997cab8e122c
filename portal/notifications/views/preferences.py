"""The page where a user chooses their channels, quiet hours and devices."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from portal.accounts.identity import account_of
from portal.core.exceptions import Conflict, Refusal
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.notifications.forms import PreferencesForm
from portal.notifications.services import preferences, pushes, subscriptions
from portal.notifications.tasks import push_due


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def notification_settings(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = PreferencesForm(preferences.current(user), request.POST or None)
    if form.is_valid():
        try:
            preferences.change(user, form.changes())
        except Refusal as refusal:  # Shown in the form, so that its other choices are not lost.
            form.add_error("quiet_until", refusal.detail)
        else:
            messages.success(request, "Your notification settings are saved.")
            return redirect("notification_settings")
    devices, login = list(user.push_subscriptions.all()), subscriptions.login_of(request.session)
    context = {
        "form": form,
        "devices": devices,
        "this_device": next(
            (each for each in devices[::-1] if login and each.login == login), None
        ),
        "has_mail_server": settings.HAS_MAIL_SERVER,
    }
    return render(request, "notifications/settings.html", context)


@login_required
@require_POST
def remove_device(request: HttpRequest, public_id: str) -> HttpResponse:
    account_of(request).push_subscriptions.filter(public_id=public_id).delete()
    messages.success(request, "That device gets no more notifications.")
    return redirect("notification_settings")


@login_required
@require_POST
def try_device(request: HttpRequest, public_id: str) -> HttpResponse:
    device = account_of(request).push_subscriptions.filter(public_id=public_id).first()
    if device is None:
        raise Conflict("That device no longer gets notifications. Turn them on there again.")
    pushes.queue_test(device)
    enqueue_on_commit(push_due)
    messages.success(request, f"A test is on its way to {device}.")
    return redirect("notification_settings")
