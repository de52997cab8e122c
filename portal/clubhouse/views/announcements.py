"""A club's announcements, and the forms with which organisers post, correct and delete them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.accounts.identity import account_of, player_of
from portal.clubhouse.forms import AnnouncementForm
from portal.clubhouse.models import Announcement
from portal.clubhouse.services import announcements
from portal.clubs.models import Club
from portal.clubs.views import club_context, form_page, visible_club
from portal.core.forms import refusals_shown_on


@form_page
def index(request: HttpRequest, slug: str) -> HttpResponse:
    club, form = (
        visible_club(request, slug),
        AnnouncementForm(request.POST or None, label_suffix=""),
    )
    if form.is_valid():
        with refusals_shown_on(form):
            announcements.announce(club, account_of(request).player, form.cleaned_data["text"])
            messages.success(request, "It is on its way to the members.")
            return redirect("announcements", slug)
    rows = club.announcements.select_related("author")
    context = {"form": form, "page": Paginator(rows, 20).get_page(request.GET.get("page"))}
    return render(request, "clubhouse/announcements.html", club_context(request, club) | context)


@form_page
def detail(request: HttpRequest, public_id: str) -> HttpResponse:
    found = _visible_announcement(request, public_id)
    form = AnnouncementForm(request.POST or None, initial={"text": found.text}, label_suffix="")
    if form.is_valid():
        with refusals_shown_on(form):
            announcements.edit(found, account_of(request).player, form.cleaned_data["text"])
            return redirect(found)
    context = club_context(request, found.club) | {"form": form, "announcement": found}
    return render(request, "clubhouse/announcement.html", context)


@login_required
@require_POST
def delete(request: HttpRequest, public_id: str) -> HttpResponse:
    found = _visible_announcement(request, public_id)
    announcements.delete(found, account_of(request).player)
    messages.success(request, "The announcement is deleted.")
    return redirect("announcements", found.club.slug)


def _visible_announcement(request: HttpRequest, public_id: str) -> Announcement:
    visible = Announcement.objects.filter(club__in=Club.objects.visible_to(player_of(request)))
    return get_object_or_404(visible.select_related("club", "author"), public_id=public_id)
