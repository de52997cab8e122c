"""A club's own pages. Its front page shows competitions and ratings, so it is made higher up."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from portal.accounts.identity import account_of, player_of
from portal.accounts.models import Player
from portal.clubs import discord, invitations, membership
from portal.clubs.forms import ClubForm, NameForm, WebhookForm
from portal.clubs.models import Club, Invitation, Membership, Webhook
from portal.refusals import Refusal

form_page = require_http_methods(["GET", "HEAD", "POST"])


def visible_club(request: HttpRequest, slug: str) -> Club:
    return get_object_or_404(Club.objects.visible_to(player_of(request)), slug=slug)


def organised_club(request: HttpRequest, slug: str) -> Club:
    club = visible_club(request, slug)
    membership.require_organiser(club, player_of(request))
    return club


def club_context(request: HttpRequest, club: Club) -> dict[str, object]:
    mine = club.memberships.filter(player=player_of(request)).first()
    return {"club": club, "is_member": bool(mine), "is_organiser": bool(mine and mine.is_organiser)}


def public_link(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    me, search = player_of(request), request.GET.get("q", "").strip()
    clubs = Club.objects.visible_to(me).annotate(size=Count("memberships"))
    mine = Membership.objects.filter(player=me).values("club")
    others = clubs.exclude(pk__in=mine).filter(name__icontains=search).order_by("-size", "pk")
    context = {
        "mine": clubs.filter(pk__in=mine).order_by("name"),
        "page": Paginator(others, 30).get_page(request.GET.get("page")),
        "search": search,
        "invitations": Invitation.objects.current().filter(player=me) if me else [],
    }
    return render(request, "clubs/index.html", context)


@login_required
@form_page
def found(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None, label_suffix="")
    if form.is_valid():
        return redirect(membership.found_club(account_of(request).player, **form.settings()))
    return render(request, "clubs/found.html", {"form": form})


@login_required
@form_page
def change(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    form = ClubForm(request.POST or None, initial=ClubForm.initial_for(club), label_suffix="")
    if form.is_valid():
        membership.change_club(club, player_of(request), **form.settings())
        messages.success(request, "The club's settings are saved.")
        return redirect(club)
    context = {
        "form": form,
        "webhook_form": WebhookForm(label_suffix=""),
        "webhook": Webhook.objects.filter(club=club).first(),
        "webhooks_allowed": bool(settings.WEBHOOK_HOSTS),
    }
    return render(request, "clubs/settings.html", club_context(request, club) | context)


@login_required
@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    club = visible_club(request, slug)
    membership.delete_club(club, player_of(request))
    messages.success(request, f"{club} is deleted.")
    return redirect("clubs")


@login_required
@require_POST
def webhook(request: HttpRequest, slug: str) -> HttpResponse:
    club, form = organised_club(request, slug), WebhookForm(request.POST)
    if not form.is_valid():
        raise Refusal("That is not a web address.")
    discord.set_webhook(club, player_of(request), form.cleaned_data["url"])
    return redirect("club_settings", slug)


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
            for each in club.invitations.current().select_related("player")
        }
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
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    made = invitations.invite(organised_club(request, slug), player_of(request), _name(request))
    is_sent = made.player and not made.is_claim
    messages.success(request, f"{made.player} is invited." if is_sent else "The link is ready.")
    return redirect("club_members", slug)


@login_required
@require_POST
def revoke(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    club = organised_club(request, slug)
    invitations.revoke(get_object_or_404(club.invitations, token=token), player_of(request))
    return redirect("club_members", slug)


@login_required
@require_POST
def add_guest(request: HttpRequest, slug: str) -> HttpResponse:
    added = membership.add_guest(organised_club(request, slug), player_of(request), _name(request))
    messages.success(request, f"{added.player} is now a guest of the club.")
    return redirect("club_members", slug)


@login_required
@form_page
def rename_guest(request: HttpRequest, slug: str, handle: str) -> HttpResponse:
    club = organised_club(request, slug)
    guest = get_object_or_404(club.players(), handle=handle, kind=Player.Kind.GUEST)
    if request.method == "POST":
        membership.rename_guest(club, player_of(request), guest, _name(request))
        return redirect("club_members", slug)
    return render(request, "clubs/rename_guest.html", {"club": club, "guest": guest})


@login_required
@require_POST
def set_role(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    organiser = "organiser" in request.POST
    membership.set_organiser(club, player_of(request), _member(request, club), organiser)
    return redirect("club_members", slug)


@login_required
@require_POST
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    membership.remove_member(club, player_of(request), _member(request, club))
    return redirect("club_members", slug)


@form_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = Invitation.objects.current().filter(token=token).first()
    if found is None:
        return render(request, "clubs/invitation.html", status=404)
    if request.method == "POST":
        invitations.accept(found, account_of(request).player)
        messages.success(request, f"Welcome to {found.club}.")
        return redirect(found.club)
    return render(request, "clubs/invitation.html", {"invitation": found})


def _name(request: HttpRequest) -> str:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise Refusal("A name has up to 80 characters.")
    return str(form.cleaned_data["name"])


def _member(request: HttpRequest, club: Club) -> Player:
    return membership.member_named(club, _name(request))
