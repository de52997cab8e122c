"""Adding, renaming and merging a club's guests."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.clubs.queries import Directory
from portal.clubs.services import guests, membership, merges
from portal.clubs.views.shortcuts import form_page, organised_club, posted_member, posted_name


@login_required
@require_POST
def add_guest(request: HttpRequest, slug: str) -> HttpResponse:
    club, name = organised_club(request, slug), posted_name(request)
    is_back = Directory(club).removed_guest(name) is not None
    guest = guests.add_guest(club, player_of(request), name).player
    said = "is back in the club, with their games" if is_back else "is now a guest of the club"
    messages.success(request, f"{guest} {said}.")
    _warn_of_namesakes(request, club, guest)
    return redirect("club_members", slug)


@login_required
@form_page
def rename_guest(request: HttpRequest, slug: str, handle: str) -> HttpResponse:
    club = organised_club(request, slug)
    guest = get_object_or_404(club.players(), handle=handle, kind=Player.Kind.GUEST)
    if request.method == "POST":
        guests.rename_guest(club, player_of(request), guest, posted_name(request))
        _warn_of_namesakes(request, club, guest)
        return redirect("club_members", slug)
    others = [each for each in club.players() if each != guest and not each.is_bot]
    context = {"club": club, "guest": guest, "others": others}
    return render(request, "clubs/rename_guest.html", context)


@login_required
@require_POST
def merge_guest(request: HttpRequest, slug: str, handle: str) -> HttpResponse:
    club = organised_club(request, slug)
    guest, into = membership.member_named(club, handle), posted_member(request, club)
    if merges.merge_guest(club, account_of(request).player, guest, into):
        messages.success(request, f"{into} is asked to agree.")
    else:
        messages.success(request, f"{guest} is merged into {into}.")
    return redirect("club_members", slug)


@login_required
@require_POST
def undo_merge(request: HttpRequest, slug: str) -> HttpResponse:
    guest = merges.undo_merge(
        organised_club(request, slug), player_of(request), posted_name(request)
    )
    messages.success(request, f"{guest} is a guest again, with their own games.")
    return redirect("club_members", slug)


def _warn_of_namesakes(request: HttpRequest, club: Club, guest: Player) -> None:
    for warning in Directory(club).warnings(guest.name):
        messages.warning(request, warning)
