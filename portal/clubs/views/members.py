"""A club's list of members, and joining, leaving, removing and promoting."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of, player_of
from portal.clubs.services import membership
from portal.clubs.views.shortcuts import (
    club_context,
    organised_club,
    posted_member,
    posted_name,
    public_link,
    visible_club,
)


@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    rows = club.memberships.select_related("player__user").order_by(
        "-is_organiser", Lower("player__name")
    )
    context = club_context(request, club)
    context["page"] = Paginator(rows, 100).get_page(request.GET.get("page"))
    if context["is_organiser"]:
        context["invitations"] = {
            each: public_link(request, each.get_absolute_url())
            for each in club.invitations.current().select_related("player", "claimant")
        }
        context["removals"] = club.removals.current().select_related("player")[:100]
        context["bans"] = club.bans.select_related("player")
        context["merges"] = club.merges.current().select_related("into")[:100]
    context["has_organiser"] = club.staff_run or club.organisers().exists()
    return render(request, "clubs/members.html", context)


@login_required
@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    membership.join_club(club, account_of(request).player)
    return redirect(club)


@login_required
@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    me = account_of(request).player
    membership.remove_member(visible_club(request, slug), me, me)
    return redirect("clubs")


@login_required
@require_POST
def set_role(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    organiser = "organiser" in request.POST
    membership.set_organiser(club, player_of(request), posted_member(request, club), organiser)
    return redirect("club_members", slug)


@login_required
@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    membership.remove_member(club, player_of(request), posted_member(request, club))
    return redirect("club_members", slug)


@login_required
@require_POST
def restore(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    player = membership.removed_or_member(club, posted_name(request))
    membership.restore_member(club, player_of(request), player)
    messages.success(request, f"{player} is back. Add them again to any competition under way.")
    return redirect("club_members", slug)
