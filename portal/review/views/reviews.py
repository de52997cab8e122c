"""A game's review, each of its decisions on the table, and trying again."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from engine import JSON
from portal.accounts.identity import player_of
from portal.core.exceptions import Refusal
from portal.records.models import Placing, Record
from portal.review.charts import DecisionChart
from portal.review.forms import PositionForm
from portal.review.models import Puzzle, SeatReview
from portal.review.queries.reviews import review_of
from portal.review.queries.turns import turns_of
from portal.review.services.access import may_study
from portal.review.services.retries import try_again
from portal.review.services.reviews import request_review
from portal.review.views.positions import table_context
from portal.review.wording import seat_names, worded


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, public_id: str) -> HttpResponse:
    """The review of the seat in `?seat=`, or with `?at=` one of its decisions."""
    record, me = _record(request, public_id), player_of(request)
    if record.is_hidden and request.method != "POST":
        return render(request, "review/review.html", {"record": record})
    state = review_of(record)
    if request.method == "POST":
        if not (state.seats or may_study(record, me)):
            return redirect_to_login(request.path)
        request_review(record, me)
        return redirect(request.path)
    placings = list(record.placings.select_related("player"))
    seat = _chosen_seat(request, state.seats, placings)
    if request.htmx and (seat is None or seat.done):  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    context = {"record": record, "state": state, "may_study": may_study(record, me)}
    if seat is None:
        return render(request, "review/review.html", context)
    names = seat_names(each.player for each in placings)
    decisions = [worded(each, names) for each in seat.decisions]
    context |= {
        "seat": seat,
        "name": names[seat.seat],
        "is_mine": placings[seat.seat].player == me,
        "decisions": decisions,
        "costliest": [decisions[index] for index in seat.costliest],
    }
    for index, decision in enumerate(decisions):
        if request.GET.get("at") == str(decision["at"]):
            context |= _decision_context(record, seat, decisions, index)
            return render(request, "review/decision.html", context)
    context |= _graph_context(request, seat, decisions, placings[seat.seat]) | {
        "tabs": list(zip(state.seats, names, strict=True)),
        "placing": placings[seat.seat],
        "mistakes": sum(each["mistake"] for each in decisions),
        "has_puzzles": Puzzle.objects.of(me).unsolved().filter(seat_review=seat).exists(),
    }
    return render(request, "review/review.html", context)


@require_POST
def retry(request: HttpRequest, public_id: str) -> HttpResponse:
    record, me, form = _record(request, public_id), player_of(request), PositionForm(request.POST)
    if not may_study(record, me):
        return redirect_to_login(reverse("review", args=[public_id]))
    if not form.is_valid():
        raise Refusal("Choose a decision to try again.")
    return redirect(try_again(record, me, **form.cleaned_data))


def _record(request: HttpRequest, public_id: str) -> Record:
    return get_object_or_404(Record.objects.visible_to(player_of(request)), public_id=public_id)


def _chosen_seat(
    request: HttpRequest, seats: list[SeatReview], placings: list[Placing]
) -> SeatReview | None:
    """The seat that was asked for, or else the viewer's own, or else the first to be judged."""
    asked, me = request.GET.get("seat"), player_of(request)
    return min(
        seats,
        key=lambda each: (str(each.seat) != asked, placings[each.seat].player != me, each.priority),
        default=None,
    )


def _decision_context(
    record: Record, seat: SeatReview, decisions: list[JSON], index: int
) -> dict[str, Any]:
    decision = decisions[index]
    return table_context(record, seat.seat, turns_of(record, seat.seat, decision)) | {
        "decision": decision,
        "earlier": decisions[index - 1] if index else None,
        "later": decisions[index + 1] if index + 1 < len(decisions) else None,
    }


def _graph_context(
    request: HttpRequest, seat: SeatReview, decisions: list[JSON], placing: Placing
) -> dict[str, Any]:
    if not decisions:
        return {}
    has_chance = decisions[0]["chance"] is not None
    shows_chance = has_chance and request.GET.get("graph") == "chance"
    if shows_chance:
        final = 100 * (placing.place == 1) if seat.done else None
        chart = DecisionChart.of_chance(decisions, final)
    else:
        chart = DecisionChart.of_score(decisions, seat.score)
    return {"chart": chart, "has_chance": has_chance, "shows_chance": shows_chance}
