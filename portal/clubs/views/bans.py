"""Banning from a club, and the log of what organisers have done to members."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import player_of
from portal.clubs.forms import BanForm
from portal.clubs.services import bans
from portal.clubs.views.shortcuts import club_context, form_page, organised_club, posted_name
from portal.core.exceptions import Refusal


@login_required
@form_page
def ban(request: HttpRequest, slug: str) -> HttpResponse:
    club, name = organised_club(request, slug), request.GET.get("name")
    chosen = bans.player_to_ban(club, name) if name else None
    form = BanForm(request.POST or None, initial={"name": name}, label_suffix="")
    if form.is_valid():
        try:
            banned = bans.ban(club, player_of(request), **form.cleaned_data).player
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, f"{banned} is banned from {club}.")
            return redirect("club_members", slug)
    return render(request, "clubs/ban.html", {"club": club, "chosen": chosen, "form": form})


@login_required
@require_POST
def lift(request: HttpRequest, slug: str) -> HttpResponse:
    bans.lift_ban(organised_club(request, slug), player_of(request), posted_name(request))
    messages.success(request, "The ban is lifted.")
    return redirect("club_members", slug)


@login_required
@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    club = organised_club(request, slug)
    entries = club.log.select_related("actor", "player")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    return render(request, "clubs/log.html", club_context(request, club) | {"page": page})
