"""The calendar feeds, and the page on which a person makes and revokes their secret addresses."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.clubs.models import Club
from portal.clubs.views import form_page, public_link, visible_club
from portal.core.shortcuts import cleaned_or_refused
from portal.nights.calendars import club_calendar, personal_calendar
from portal.nights.forms import FeedForm
from portal.nights.models import Feed
from portal.nights.services import feeds

CONTENT_TYPE = "text/calendar; charset=utf-8"


@require_safe
def public_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    """A calendar program cannot sign in, so for a private club this is gone even for members."""
    club = get_object_or_404(Club, slug=slug, private=False)
    return HttpResponse(club_calendar(club, partial(public_link, request)), CONTENT_TYPE)


@require_safe
@never_cache
def secret_calendar(request: HttpRequest, secret: str) -> HttpResponse:
    feed = get_object_or_404(Feed, secret=secret, player__user__is_active=True)
    link = partial(public_link, request)
    content = club_calendar(feed.club, link) if feed.club else personal_calendar(feed.player, link)
    return HttpResponse(content, CONTENT_TYPE)


@login_required
@form_page
def calendars(request: HttpRequest) -> HttpResponse:
    me = account_of(request).player
    if request.method == "POST":
        slug = cleaned_or_refused(FeedForm(request.POST))["club"]
        feeds.feed_for(me, visible_club(request, slug) if slug else None)
        return redirect("calendars")
    made = {feed.club_id: feed for feed in me.feeds.all()}
    rows = []
    for club in [None, *Club.objects.filter(memberships__player=me).order_by("name")]:
        feed = made.get(club.pk if club else None)
        path = feed.get_absolute_url() if feed else ""
        if club and not (feed or club.private):
            path = reverse("club_calendar", args=[club.slug])
        rows.append({"club": club, "feed": feed, "address": path and public_link(request, path)})
    return render(request, "nights/calendars.html", {"rows": rows})


@login_required
@require_POST
def revoke(request: HttpRequest, public_id: str) -> HttpResponse:
    feeds.revoke(account_of(request).player, public_id)
    messages.success(request, "That address no longer works.")
    return redirect("calendars")
