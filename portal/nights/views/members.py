"""The pages that members see: a club's nights, one night, a series, and the projector."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of, player_of
from portal.cardboard.services.games import require_member
from portal.clubs.services.membership import member_named
from portal.clubs.views import club_context, public_link, visible_club
from portal.core.shortcuts import cleaned_or_refused, redirect_back
from portal.nights.forms import AnswerForm
from portal.nights.models import Night
from portal.nights.queries.standings import night_standings, series_standings
from portal.nights.queries.tables import present
from portal.nights.services import answers
from portal.nights.views.lookups import night_context, visible_night, visible_series

PAGE = 12
PROJECTED_ROWS = 12


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    club, is_past = visible_club(request, slug), "past" in request.GET
    nights = Night.objects.of_club(club).with_answers(player_of(request))
    context = {
        "is_past": is_past,
        "page": Paginator(nights.past() if is_past else nights.upcoming(), PAGE).get_page(
            request.GET.get("page")
        ),
        "all_series": club.night_series.exclude(repeat="").order_by("-pk")[:PAGE],
        "address": public_link(request, reverse("club_calendar", args=[slug])),
    }
    return render(request, "nights/index.html", club_context(request, club) | context)


@require_safe
def night_page(request: HttpRequest, public_id: str) -> HttpResponse:
    night = visible_night(request, public_id)
    context = night_context(request, night)
    context |= {"tables": list(night.tables.listed()), "standings": night_standings(night)}
    if context["is_member"] or context["is_organiser"]:
        replies = defaultdict(list)
        for each in night.answers.select_related("player"):
            replies["waiting" if each.waiting else each.reply].append(each)
        context |= {"replies": dict(replies), "came": night.attendance.select_related("player")}
    return render(request, "nights/night.html", context)


@login_required
@require_POST
def answer(request: HttpRequest, public_id: str) -> HttpResponse:
    night, me = visible_night(request, public_id), account_of(request).player
    require_member(night.club, me)
    asked = cleaned_or_refused(AnswerForm(request.POST))
    player = member_named(night.club, asked["player"]) if asked["player"] else me
    answers.answer(night, me, asked["reply"], player)
    return redirect_back(request, night.get_absolute_url())


@require_safe
def series_page(request: HttpRequest, public_id: str) -> HttpResponse:
    series, me = visible_series(request, public_id), player_of(request)
    nights = series.nights.with_answers(me)
    context = {
        "series": series,
        "me": me,
        "standings": series_standings(series),
        "upcoming": nights.upcoming()[:4],
        "past": nights.past()[:PAGE],
    }
    return render(request, "nights/series.html", club_context(request, series.club) | context)


@require_safe
def projector(request: HttpRequest, public_id: str) -> HttpResponse:
    night = visible_night(request, public_id)
    context = night_context(request, night)
    tables = list(night.tables.filter(round=night.round).listed())
    seated = {player for table in tables for player in table.players}
    is_insider = context["is_member"] or context["is_organiser"]
    context |= {
        "tables": tables,
        "unseated": [p for p in present(night) if p not in seated] if is_insider else [],
        "standings": night_standings(night)[:PROJECTED_ROWS],
        "series_standings": series_standings(night.series)[:PROJECTED_ROWS],
    }
    return render(request, "nights/projector.html", context)
