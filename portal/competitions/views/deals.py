"""The pages of a duplicate competition's deals."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.comparisons import Comparison, compare, finished_games
from portal.competitions.queries.deals import (
    awards_by_deal,
    results_of,
)
from portal.competitions.services.deals import enter_and_play
from portal.competitions.views.lookups import competition_context, visible_competition
from portal.competitions.views.tabs import Context, live_page
from portal.core.charts import LineChart, Series
from portal.listings.columns import NUMBER
from portal.listings.tables import Column, DataTable, page_or_csv

RESULTS_ON_A_PAGE = 50


@login_required
@require_POST
def play(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    return redirect(enter_and_play(competition, account_of(request).player) or competition)


@live_page
def deals(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    awards = awards_by_deal(competition)
    players = {each.pk: each.player for each in competition.entries.seeded()}
    rows = []
    for deal in competition.deals.order_by("-number"):
        earned = awards.get(deal.number, {})
        best = {players[pk]: each.score for pk, each in earned.items() if each.place == 1}
        rows.append({"deal": deal, "best": best, "own": entry and earned.get(entry.pk)})
    return {"rows": rows}


@require_safe
def deal_page(request: HttpRequest, public_id: str, number: int) -> HttpResponse:
    competition = visible_competition(request, public_id)
    deal = get_object_or_404(competition.deals, number=number)
    if not deal.is_closed:
        return redirect(competition)
    context, results = competition_context(request, competition), results_of(deal)
    games = finished_games(deal, results, context["me"])
    context |= {
        "tab": "deals",
        "stamp": None,  # It does not poll, which would draw the gardens again.
        "deal": deal,
        "page": Paginator(results, RESULTS_ON_A_PAGE).get_page(request.GET.get("page")),
        "round_numbers": range(1, max((len(game.progress) for game in games), default=0)),
        "par": next((game for game in games if game.is_par), None),
        "games": games,
    }
    if comparison := compare(games, request.GET.get("first"), request.GET.get("second")):
        context |= {"comparison": comparison, **_round_by_round(request, comparison)}
    return page_or_csv(request, "competitions/deal.html", context)


def _round_by_round(request: HttpRequest, comparison: Comparison) -> Context:
    first, second = pair = comparison.first, comparison.second
    rounds = range(1, min(len(game.progress) for game in pair) + 1)
    series = [Series(game.name, [0, *game.progress[: len(rounds)]]) for game in pair]
    columns = [
        Column("round", "Round", int),
        Column("first", first.name, lambda row: first.progress[row - 1], classes=NUMBER),
        Column("second", second.name, lambda row: second.progress[row - 1], classes=NUMBER),
    ]
    return {
        "chart": LineChart("Points round by round", ["Start", *map(str, rounds)], series),
        "rounds": DataTable(request, "rounds", "Points after each round", columns, rounds),
    }
