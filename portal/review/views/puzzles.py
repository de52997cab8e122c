"""A player's puzzles: the list, and each one on the table."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import player_of
from portal.review.models import Puzzle
from portal.review.queries.games import names_in
from portal.review.services import puzzles
from portal.review.views.positions import table_context
from portal.review.wording import worded

PAGE_SIZE = 30


@require_safe
def puzzle_list(request: HttpRequest) -> HttpResponse:
    own = Puzzle.objects.of(player_of(request))
    context = {
        "page": Paginator(own, PAGE_SIZE).get_page(request.GET.get("page")),
        "next": own.unsolved().first(),
        "unsolved": own.unsolved().count(),
    }
    return render(request, "review/puzzles.html", context)


@require_safe
def puzzle(request: HttpRequest, public_id: str) -> HttpResponse:
    own = Puzzle.objects.of(player_of(request))
    found = get_object_or_404(own, public_id=public_id)
    record, seat = found.record, found.seat_review
    data = {
        "position": puzzles.attempt(found, []),
        "answer": reverse("api-puzzle-answer", args=[public_id]),
    }
    context = table_context(record, seat.seat, data) | {
        "puzzle": found,
        "decision": worded(found.decision, names_in(record)),
        "next": own.unsolved().exclude(pk=found.pk).first(),
    }
    return render(request, "review/puzzle.html", context)


@require_POST
def remove(request: HttpRequest, public_id: str) -> HttpResponse:
    get_object_or_404(Puzzle.objects.of(player_of(request)), public_id=public_id).delete()
    messages.success(request, "The puzzle is removed. Its decision stays in the game's review.")
    return redirect("puzzles")
