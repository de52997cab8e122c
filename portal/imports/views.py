"""An organiser's import pages, and the download of a club's results."""

from operator import attrgetter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import all_games
from portal.accounts.identity import account_of, player_of
from portal.clubs.models import Club
from portal.core.exceptions import Conflict, Forbidden
from portal.core.spreadsheets import csv_response
from portal.imports.exports import HEADER, result_rows
from portal.imports.forms import CorrectionsForm, UploadForm
from portal.imports.models import Import
from portal.imports.services import lifecycle
from portal.imports.services.repeats import ALREADY_THERE
from portal.imports.tasks import run_or_enqueue

NOTES_SHOWN = 100
IMPORTS_SHOWN = 25
MEMBERS_OFFERED = 2000


def _club_to_import_into(request: HttpRequest, slug: str) -> Club:
    """The club, if the user organises it or is staff: one created by a command has no organiser."""
    user = account_of(request)
    clubs = Club.objects.all() if user.is_staff else Club.objects.visible_to(user.player)
    club = get_object_or_404(clubs, slug=slug)
    if not (user.is_staff or club.is_organised_by(user.player)):
        raise Forbidden("Only the club's organisers can import into it.")
    return club


def _batch(request: HttpRequest, slug: str, public_id: str) -> Import:
    return get_object_or_404(
        _club_to_import_into(request, slug).imports.without_content(), public_id=public_id
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def imports(request: HttpRequest, slug: str) -> HttpResponse:
    """Upload a file, and list the club's earlier imports."""
    club, games = _club_to_import_into(request, slug), all_games()
    form = UploadForm(request.POST or None, request.FILES or None, initial={"holds": games[0].name})
    if form.is_valid():
        file = form.cleaned_data["file"]
        batch = lifecycle.upload(club, form.game, file.name, file.read(), player_of(request))
        run_or_enqueue(batch)
        return redirect(batch)
    history = club.imports.without_content().select_related("made_by").order_by("-pk")
    page = Paginator(history, IMPORTS_SHOWN).get_page(request.GET.get("page"))
    context = {"club": club, "form": form, "page": page, "games": games}
    return render(request, "imports/imports.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_detail(request: HttpRequest, slug: str, public_id: str) -> HttpResponse:
    """Show an import's preview, progress or outcome. htmx polls this while the import is busy."""
    batch = _batch(request, slug, public_id)
    if request.htmx and not batch.is_busy:  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    if batch.status == Import.Status.READY:
        return _preview(request, batch)
    context = {"club": batch.club, "batch": batch, "progress": lifecycle.progress_of(batch)}
    return render(request, "imports/outcome.html", context)


def _preview(request: HttpRequest, batch: Import) -> HttpResponse:
    """Show the preview. A POST confirms the import, or previews again if it has corrections."""
    preview = lifecycle.preview(batch)
    form = CorrectionsForm(batch, preview, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if request.POST.get("shown") != batch.version:
            raise Conflict("The preview has changed since that page was shown. Look again.")
        if "confirm" in request.POST and form.choices() == batch.choices:
            lifecycle.confirm(batch)
        else:
            lifecycle.correct(batch, form.choices())
            messages.info(request, "The preview is up to date. Nothing is imported yet.")
        run_or_enqueue(batch)
        return redirect(batch)
    members = batch.club.memberships.values_list("player__name", flat=True)[:MEMBERS_OFFERED]
    reading = preview.reading
    cast = {each.id: each.label for each in batch.rules.characters} if batch.rules else {}
    games = [
        (
            game,
            [
                (s, cast.get(s.character or "", ""))
                for s in sorted(game.seats, key=attrgetter("place"))
            ],
        )
        for game in reading.games
    ]
    context = {
        "club": batch.club,
        "batch": batch,
        "games": games,
        "preview": preview,
        "reading": reading,
        "form": form,
        "known_names": sorted({*members, *(found.name for found in preview.names)}),
        "skipped": sorted(reading.skipped, key=lambda note: note.text == ALREADY_THERE),
        "notes_shown": NOTES_SHOWN,
    }
    return render(request, "imports/preview.html", context)


@login_required
@require_safe
def notes(request: HttpRequest, slug: str, public_id: str) -> HttpResponse:
    """Download all of a preview's faults, skipped games and remarks as CSV."""
    batch = _batch(request, slug, public_id)
    if batch.status != Import.Status.READY:
        raise Http404
    reading = lifecycle.preview(batch).reading
    kinds = {"fault": reading.faults, "skipped": reading.skipped, "remark": reading.remarks}
    rows = ((kind, note.line or None, note.text) for kind in kinds for note in kinds[kind])
    return csv_response("import-notes.csv", ["kind", reading.unit.lower(), "cause"], rows)


@login_required
@require_POST
def discard(request: HttpRequest, slug: str, public_id: str) -> HttpResponse:
    lifecycle.discard(_batch(request, slug, public_id))
    return redirect("imports", slug)


@login_required
@require_POST
def take_back(request: HttpRequest, slug: str, public_id: str) -> HttpResponse:
    batch = _batch(request, slug, public_id)
    lifecycle.take_back(batch)
    run_or_enqueue(batch)
    return redirect(batch)


@require_safe
def club_results(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, name = player_of(request), request.GET.get("game")
    club = get_object_or_404(Club.objects.visible_to(viewer), slug=slug)
    games = [game for game in all_games() if not name or game.name == name]
    if not games:
        raise Http404
    rows = (row for game in games for row in result_rows(club, game, viewer))
    return csv_response(f"{club.slug}-{name or 'results'}.csv", HEADER, rows)
