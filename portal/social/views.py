"""The page of the players whom a user follows or has blocked, and the buttons that change it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.core.shortcuts import cleaned_or_refused, redirect_back
from portal.social import services
from portal.social.forms import PlayerForm, PrivacyForm
from portal.social.queries import follows_of, privacy_of


@login_required
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    me = account_of(request).player
    context = {
        "follows": follows_of(me),
        "blocks": me.blocks.select_related("blocked").order_by("blocked__name"),
        "form": PrivacyForm(initial={"online_to": privacy_of(me).online_to}, label_suffix=""),
    }
    return render(request, "social/people.html", context)


@login_required
@require_POST
def follow(request: HttpRequest) -> HttpResponse:
    me, asked = account_of(request).player, cleaned_or_refused(PlayerForm(request.POST))
    if asked["undo"]:
        services.unfollow(me, asked["player"])
        messages.success(request, f"You no longer follow {asked['player']}.")
    else:
        messages.success(request, f"You follow {services.follow(me, asked['player']).followed}.")
    return redirect_back(request, "people")


@login_required
@require_POST
def block(request: HttpRequest) -> HttpResponse:
    me, asked = account_of(request).player, cleaned_or_refused(PlayerForm(request.POST))
    if asked["undo"]:
        services.unblock(me, asked["player"])
        messages.success(request, f"{asked['player']} is no longer blocked.")
    else:
        blocked = services.block(me, asked["player"]).blocked
        messages.success(request, f"{blocked} is blocked, and is sent no notice of it.")
    return redirect_back(request, "people")


@login_required
@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    asked = cleaned_or_refused(PrivacyForm(request.POST))
    services.set_privacy(account_of(request).player, **asked)
    messages.success(request, "Your choice is saved.")
    return redirect("people")
