"""Shortcuts for the views of several apps, like those in `django.shortcuts`."""

from typing import Any

from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from engine import SetupError
from games import AnyGame, get_game
from portal.core.exceptions import Refusal


def game_or_404(name: str) -> AnyGame:
    try:
        return get_game(name)
    except SetupError as error:
        raise Http404(error) from None


def cleaned_or_refused(form: BaseForm) -> dict[str, Any]:
    """The data of a form that has no page to show errors on. Its first error becomes a Refusal."""
    for name, errors in form.errors.items():
        label = f"{form[name].label}: " if name in form.fields else ""
        raise Refusal(f"{label}{errors[0]}", "invalid")
    return form.cleaned_data


def redirect_back(request: HttpRequest, default: str) -> HttpResponse:
    """Redirect to the page of this site that sent a form, or else to the route named `default`."""
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
    return redirect(back if is_ours and "/" in back else default)
