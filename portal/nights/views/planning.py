"""The organisers' pages for planning, changing and calling off nights."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from portal.accounts.identity import account_of
from portal.accounts.time_zones import zone_named
from portal.clubs.services.membership import require_organiser
from portal.clubs.views import form_page, organised_club
from portal.core.forms import refusals_shown_on
from portal.nights.forms import NightForm, SeriesForm
from portal.nights.services import planning
from portal.nights.views.lookups import organised_night, visible_series


@login_required
@form_page
def create(request: HttpRequest, slug: str) -> HttpResponse:
    club, user = organised_club(request, slug), account_of(request)
    # The browser's zone is a better guess than that of an account which never chose one.
    zone = zone_named(request.COOKIES.get("zone", "")) if user.time_zone == "UTC" else user.zone
    form = SeriesForm(request.POST or None, initial={"time_zone": zone.key}, label_suffix="")
    if form.is_valid():
        with refusals_shown_on(form):
            planning.create_series(club, user.player, **form.cleaned_data)
            return redirect("club_nights", slug)
    return render(request, "nights/series_form.html", {"club": club, "form": form})


@login_required
@form_page
def change_series(request: HttpRequest, public_id: str) -> HttpResponse:
    series, me = visible_series(request, public_id), account_of(request).player
    require_organiser(series.club, me)
    form = SeriesForm(request.POST or None, initial=SeriesForm.initial_for(series), label_suffix="")
    if form.is_valid():
        with refusals_shown_on(form):
            planning.change_series(series, me, **form.changes())
            messages.success(request, "The changes are saved.")
            return redirect("club_nights", series.club.slug)
    context = {"club": series.club, "series": series, "form": form}
    return render(request, "nights/series_form.html", context)


@login_required
@require_POST
def end_series(request: HttpRequest, public_id: str) -> HttpResponse:
    series = visible_series(request, public_id)
    is_kept = planning.end_series(series, account_of(request).player)
    outcome = "has ended. The nights that were held stay" if is_kept else "is deleted"
    messages.success(request, f"{series} {outcome}.")
    return redirect("club_nights", series.club.slug)


@login_required
@form_page
def change_night(request: HttpRequest, public_id: str) -> HttpResponse:
    night = organised_night(request, public_id)
    form = NightForm(request.POST or None, initial=NightForm.initial_for(night), label_suffix="")
    if form.is_valid():
        with refusals_shown_on(form):
            planning.change_night(night, account_of(request).player, **form.cleaned_data)
            return redirect(night)
        night = organised_night(request, public_id)
    return render(request, "nights/night_form.html", {"night": night, "form": form})
