"""The pages for finding a game: making a request, waiting on it, and accepting another's."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

import bots
from portal.accounts.identity import account_of
from portal.accounts.models import Holiday
from portal.clubs.views import form_page
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.shortcuts import cleaned_or_refused
from portal.matches.models import Match
from portal.seeks.forms import SeekForm, SwitchForm
from portal.seeks.models import Seek
from portal.seeks.queries import own_seeks
from portal.seeks.services import requests, tables


@login_required
@form_page
def index(request: HttpRequest) -> HttpResponse:
    me = account_of(request).player
    initial = {name: request.GET[name] for name in ("game", "club") if name in request.GET}
    form = SeekForm(me, request.POST or None, initial=initial)
    saved = _save(form, lambda: requests.make_seek(me, **form.cleaned_data))
    return saved or render(request, "seeks/index.html", {"form": form})


@login_required
@require_safe
def detail(request: HttpRequest, public_id: str) -> HttpResponse:
    """A request's waiting room. Its poll gets 204 while `state` is what the page shows."""
    seek = _own(request, public_id)
    if seek.fulfilled and not request.headers.get("HX-Request"):
        return _go_to(seek)
    requests.keep_alive(seek)
    state = f"{seek.status}.{seek.running}.{seek.offers_bots}"
    if request.headers.get("HX-Request"):
        is_current = request.GET.get("state") == state
        return HttpResponse(status=204) if is_current else HttpResponseClientRefresh()
    context = {
        "seek": seek,
        "state": state,
        "levels": bots.levels(seek.game),
        "games": Match.objects.under_way().filter(seats__seeks=seek).listed(),
        "on_holiday": Holiday.objects.current().filter(player=seek.player).exists(),
    }
    return render(request, "seeks/seek.html", context)


@login_required
@form_page
def change(request: HttpRequest, public_id: str) -> HttpResponse:
    seek = _own(request, public_id)
    if seek.fulfilled:
        return _go_to(seek)
    form = SeekForm(seek.player, request.POST or None, seek=seek)
    saved = _save(form, lambda: requests.change_seek(seek, **form.cleaned_data))
    return saved or render(request, "seeks/change.html", {"form": form, "seek": seek})


@login_required
@require_POST
def withdraw(request: HttpRequest, public_id: str) -> HttpResponse:
    requests.withdraw(_own(request, public_id))
    messages.success(request, "Your request is withdrawn.")
    return redirect("seeks")


@login_required
@require_POST
def play_bots(request: HttpRequest, public_id: str) -> HttpResponse:
    return redirect(requests.play_bots(_own(request, public_id), request.POST.get("level", "")))


@login_required
@require_POST
def accept(request: HttpRequest, public_id: str) -> HttpResponse:
    return _go_to(requests.accept(public_id, account_of(request).player))


@login_required
@require_POST
def switch(request: HttpRequest, public_id: str) -> HttpResponse:
    """Close one's own waiting table, in favour of a table or a request like it."""
    me = account_of(request).player
    own = get_object_or_404(Match.objects.reachable_by(me), public_id=public_id)
    if own.maker_id != me.pk:
        raise Forbidden("Only the table's maker can do that.")
    asked = cleaned_or_refused(SwitchForm(request.POST))
    if asked["seek"]:
        return _go_to(tables.switch_to_seek(own, me, asked["seek"]))
    others = Match.objects.reachable_by(me).exclude(pk=own.pk)
    if other := others.filter(public_id=asked["table"]).first():
        return redirect(tables.switch_to_table(own, me, other))
    raise Conflict("That table has closed. Your own is still open.", "closed")


def _own(request: HttpRequest, public_id: str) -> Seek:
    return get_object_or_404(own_seeks(account_of(request).player), public_id=public_id)


def _go_to(seek: Seek) -> HttpResponse:
    """Redirect to a request's game if it has found its only one, and else to its own page."""
    return redirect(seek.match if seek.fulfilled and seek.match else seek)


def _save(form: SeekForm, save: Callable[[], Seek]) -> HttpResponse | None:
    """Redirect once a valid form is saved. Otherwise leave the reason among the form's errors."""
    if form.is_valid():
        try:
            return _go_to(save())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return None
