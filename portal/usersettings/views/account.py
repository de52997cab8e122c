"""The pages for API tokens, the bot flag, and downloading or deleting an account's data."""

import json

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from portal.accounts.identity import account_of
from portal.clubs.services import closing
from portal.core.downloads import download
from portal.usersettings import services
from portal.usersettings.forms import DeletionForm, TokenForm
from portal.usersettings.queries import personal_data


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = account_of(request), None
    form = TokenForm(request.POST or None, label_suffix="")
    if form.is_valid():
        # No redirect after this POST, because the secret would have to be stored in the session.
        read_only = form.cleaned_data["power"] == "read"
        secret = services.make_token(user, form.cleaned_data["name"], read_only=read_only)
        form = TokenForm(label_suffix="")
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.tokens.order_by("-pk"),
        "has_played": services.has_played(user.player),
    }
    return render(request, "usersettings/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, public_id: str) -> HttpResponse:
    services.revoke_token(account_of(request), public_id)
    messages.success(request, "The token is revoked.")
    return redirect("tokens")


@login_required
@require_POST
def mark_as_bot(request: HttpRequest) -> HttpResponse:
    is_bot = request.POST.get("bot") == "yes"
    services.mark_as_bot(account_of(request), is_bot)
    messages.success(request, f"This account is now {'a bot' if is_bot else 'a person'}.")
    return redirect("tokens")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def your_data(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = DeletionForm(user, request.POST or None)
    if form.is_valid():
        services.delete_account(user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    context = {
        "form": form,
        "clubs": closing.clubs_to_hand_over(user.player),
        "closing": closing.clubs_to_close(user.player),
    }
    return render(request, "usersettings/your_data.html", context)


@login_required
@never_cache
@require_safe
def download_data(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    text = json.dumps(personal_data(user), cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return download(f"rosarium-{user.username}.json", text, "application/json")
