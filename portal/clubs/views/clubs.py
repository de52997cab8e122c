"""The pages for finding, creating, changing and deleting clubs.

A club's front page shows competitions and ratings, so its view is in the competitions app.
"""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of, player_of
from portal.clubs.forms import ClubForm, WebhookForm
from portal.clubs.models import Club, Invitation, Membership, Webhook
from portal.clubs.services import discord, founding
from portal.clubs.views.shortcuts import (
    club_context,
    form_page,
    organised_club,
    visible_club,
)
from portal.core.exceptions import Refusal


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
        "invitations": Invitation.objects.current().addressed_to(me),
    }
    return render(request, "clubs/index.html", context)


@login_required
@form_page
def create(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None, label_suffix="")
    if form.is_valid():
        return redirect(founding.found_club(account_of(request).player, **form.settings()))
    return render(request, "clubs/found.html", {"form": form})


@login_required
@form_page
def edit_settings(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    form = ClubForm(request.POST or None, initial=ClubForm.initial_for(club), label_suffix="")
    if form.is_valid():
        founding.change_club(club, player_of(request), **form.settings())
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
    founding.delete_club(club, player_of(request))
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
