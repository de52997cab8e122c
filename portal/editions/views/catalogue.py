"""The staff's list of editions: adding, offering and downloading them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import all_games, get_game
from portal.core.downloads import download
from portal.core.exceptions import Conflict
from portal.editions.forms import EditionForm
from portal.editions.services.catalogue import add_edition, mark_edition
from portal.editions.validation import MAX_BYTES, check_edition
from portal.editions.views.access import require_staff
from portal.records.editions import default_edition
from portal.records.models import Edition


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def editions(request: HttpRequest) -> HttpResponse:
    require_staff(request)
    games, verdict = all_games(), None
    initial = {"game": games[0].name}
    form = EditionForm(
        request.POST or None, request.FILES or None, initial=initial, label_suffix=""
    )
    if form.is_valid():
        game, file = get_game(form.cleaned_data["game"]), form.cleaned_data["file"]
        verdict = check_edition(game, file.name, file.read(MAX_BYTES + 1))
        if verdict.edition and "add" in request.POST:
            try:
                added = add_edition(game, verdict.edition, rated=form.cleaned_data["rated"])
            except Conflict as error:
                form.add_error("file", error.detail)
            else:
                messages.success(request, f"New tables of {game.title} can now choose “{added}”.")
                return redirect("editions")
    stored = Edition.objects.defer("text").order_by("added_at")
    shelves = [(game, default_edition(game), stored.filter(game=game.name)) for game in games]
    context = {"form": form, "verdict": verdict, "shelves": shelves}
    return render(request, "editions/editions.html", context)


@login_required
@require_POST
def mark(request: HttpRequest, edition_id: str) -> HttpResponse:
    require_staff(request)
    edition = get_object_or_404(Edition, id=edition_id)
    mark_edition(edition, rated="rated" in request.POST, offered="offered" in request.POST)
    messages.success(request, f"“{edition}” is saved.")
    return redirect("editions")


@login_required
@require_safe
def export(request: HttpRequest, edition_id: str) -> HttpResponse:
    require_staff(request)
    edition = get_object_or_404(Edition, id=edition_id)
    name = f"{edition.game}-{edition.name}.toml"
    return download(name, edition.text, "application/toml; charset=utf-8")
