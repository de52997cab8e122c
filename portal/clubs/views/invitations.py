"""Creating, revoking and answering invitations."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from portal.accounts.identity import account_of, player_of
from portal.clubs.models import Invitation
from portal.clubs.services import invitations
from portal.clubs.views.shortcuts import form_page, organised_club, posted_name


@login_required
@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    made = invitations.invite(
        organised_club(request, slug), player_of(request), posted_name(request)
    )
    is_sent = made.player and not made.is_claim
    messages.success(request, f"{made.player} is invited." if is_sent else "The link is ready.")
    return redirect("club_members", slug)


@login_required
@require_POST
def revoke(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    club = organised_club(request, slug)
    invitations.revoke(get_object_or_404(club.invitations, token=token), player_of(request))
    return redirect("club_members", slug)


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Show an invitation, and accept or decline it on POST."""
    found = Invitation.objects.current().filter(token=token).first()
    if found is None:
        return render(request, "clubs/invitation.html", status=404)
    if "decline" in request.POST:
        invitations.decline(found, account_of(request).player)
        messages.success(request, "The organisers are told.")
        return redirect("clubs")
    if request.method == "POST":
        invitations.accept(found, account_of(request).player)
        claimed = f"The games of {found.player} are now yours."
        messages.success(request, claimed if found.is_claim else f"Welcome to {found.club}.")
        return redirect(found.club)
    return render(request, "clubs/invitation.html", {"invitation": found})
