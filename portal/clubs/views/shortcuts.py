"""What the views of a club's pages share, including those in other apps."""

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from portal.accounts.identity import player_of
from portal.accounts.models import Player
from portal.clubs.forms import NameForm
from portal.clubs.models import Club
from portal.clubs.services import membership
from portal.core.exceptions import Refusal

form_page = require_http_methods(["GET", "HEAD", "POST"])


def visible_club(request: HttpRequest, slug: str) -> Club:
    """The club, or 404 if it is private and the user is not a member."""
    return get_object_or_404(Club.objects.visible_to(player_of(request)), slug=slug)


def organised_club(request: HttpRequest, slug: str) -> Club:
    """Like `visible_club`, but raises Forbidden unless the user is one of its organisers."""
    club = visible_club(request, slug)
    membership.require_organiser(club, player_of(request))
    return club


def club_context(request: HttpRequest, club: Club) -> dict[str, object]:
    """The context that the template `clubs/base.html` needs."""
    me = player_of(request)
    mine = club.memberships.filter(player=me).first()
    is_organiser = bool(mine and mine.is_organiser) or club.is_run_by_staff(me)
    return {"club": club, "is_member": bool(mine), "is_organiser": is_organiser}


def public_link(request: HttpRequest, path: str) -> str:
    """An absolute URL for the user to share, under PUBLIC_URL if that is set."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def posted_name(request: HttpRequest) -> str:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise Refusal("A name has up to 80 characters.")
    return str(form.cleaned_data["name"])


def posted_member(request: HttpRequest, club: Club) -> Player:
    return membership.member_named(club, posted_name(request))
