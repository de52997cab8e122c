"""The organisers' table of members, from which they remind those who owe a game."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.clubhouse.queries.activity import latest_nights, load_activity, members_with_figures
from portal.clubhouse.services import reminders
from portal.clubs.views import club_context, organised_club
from portal.clubs.views.shortcuts import posted_member
from portal.core.shortcuts import redirect_back
from portal.listings.columns import DAY, NUMBER, player_column
from portal.listings.tables import Column, DataTable, page_or_csv


@login_required
@require_safe
def activity(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    nights = latest_nights(club)
    columns = [
        player_column(None, "Member", order_by="name"),
        Column("last", "Last game", "last_game", DAY, order_by="last_game"),
        Column("nights", "Nights", "attended", classes=NUMBER, order_by="attended"),
        Column("timeouts", "Timeouts", "timeouts", classes=NUMBER, order_by="timeouts"),
        Column("owed", "Owes", "owed", classes=NUMBER),
    ]
    members = members_with_figures(club, account_of(request).player, nights)
    table = DataTable(request, "members", "Members", columns, members, partial(load_activity, club))
    context = {
        "table": table,
        "night_count": len(nights),
        "reminded": set(reminders.recent(club).values_list("player", flat=True)),
    }
    return page_or_csv(request, "clubhouse/activity.html", club_context(request, club) | context)


@login_required
@require_POST
def remind(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    only = posted_member(request, club) if request.POST.get("name") else None
    if count := len(reminders.remind(club, account_of(request).player, only)):
        messages.success(request, f"You reminded {only or f'{count} member{pluralize(count)}'}.")
    else:
        messages.info(request, "Nobody owes a game who has not been reminded in the last day.")
    return redirect_back(request, reverse("club_activity", args=[slug]))
