"""The public tabs of a competition's page, and the download of its standings."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from portal.accounts.identity import player_of
from portal.accounts.notifications.wording import render_sentences
from portal.clubs.views import public_link
from portal.competitions.algorithms.knockout import knockout_sizes
from portal.competitions.models import Competition, Entry, Fixture
from portal.competitions.queries import trophies
from portal.competitions.queries.rankings import ranked_tables, rankings
from portal.competitions.services import validation
from portal.competitions.services.entries import is_full
from portal.competitions.views.crosstable import cells, rows_per_page
from portal.competitions.views.lookups import (
    competition_context,
    division_asked_for,
    progress,
    round_asked_for,
    unchanged,
    visible_competition,
)
from portal.core.spreadsheets import csv_response

GAMES_ON_A_PAGE = 60

Context = dict[str, Any]
ContextBuilder = Callable[[HttpRequest, Competition, Entry | None], Context]


def live_page(build_context: ContextBuilder) -> Callable[[HttpRequest, str], HttpResponse]:
    """Make a polling tab from a function that returns its context and is named as its template."""

    @require_safe
    def view(request: HttpRequest, public_id: str) -> HttpResponse:
        competition = visible_competition(request, public_id)
        if answer := unchanged(request, competition.version):
            return answer
        context = competition_context(request, competition)
        context["tab"] = build_context.__name__
        context |= build_context(request, competition, context["entry"])
        return render(request, f"competitions/{build_context.__name__}.html", context)

    return view


@live_page
def overview(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    context = competition.format.overview_context(entry)
    if competition.takes_entries:
        context["is_full"] = is_full(competition)
    if competition.is_open:
        link = public_link(request, competition.get_absolute_url())
        return context | _entries(competition) | {"link": link}
    tables = context["tables"] = rankings(competition)
    if competition.status == Competition.Status.FINISHED:
        context |= {
            "podium": trophies.podium(competition),
            "next_season": competition.next_season(),
        }
    if not competition.is_running:
        return context
    context |= progress(competition)
    if me := player_of(request):
        context["was_dropped"] = competition.entries.filter(player=me, dropped=True).exists()
    if entry:
        context["my_games"] = competition.fixtures.pending().filter(sides__entry=entry).listed()
        context["my_row"] = next((r for t in tables for r in t.rows if r.entry == entry), None)
    return context


def _entries(competition: Competition) -> Context:
    listed = competition.entries.in_order()
    placed = list(listed.placed())
    context: Context = {
        "placed": placed,
        "unconfirmed": [entry for entry in placed if not entry.is_active],
        "waiting": listed.filter(status=Entry.Status.WAITING),
    }
    if len(placed) > 1:
        context["outline"] = validation.outline(competition, len(placed))
    return context


@live_page
def pairings(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    context: Context = {}
    if not competition.format.has_rounds:
        fixtures = competition.fixtures.order_by("-pk")
    else:
        round, division = round_asked_for(request, competition), division_asked_for(request)
        fixtures = competition.fixtures.filter(round=round).order_by("division", "pk")
        context = {"rounds": competition.rounds.all(), "round": round, "division": division}
        if division or fixtures.count() > GAMES_ON_A_PAGE:
            context["divisions"] = _division_names(competition)
        if division:
            fixtures = fixtures.filter(division=division)
    page = Paginator(fixtures.listed(), GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    return context | {"page": page}


def _division_names(competition: Competition) -> dict[int, str]:
    numbers = competition.entries.seeded().values_list("division", flat=True)
    return {
        number: competition.division_name(number) for number in sorted(filter(None, set(numbers)))
    }


@live_page
def crosstable(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    """With divisions it shows only one: that asked for, or else the reader's, or else the first."""
    tables = {table.division: table for table in ranked_tables(competition) if table.rows}
    if not tables:
        return {}
    asked = division_asked_for(request) or (entry.division if entry else None)
    table = tables.get(asked) or next(iter(tables.values()))
    page = Paginator(table.rows, rows_per_page(table)).get_page(request.GET.get("page"))
    rows = cells(competition, table, list(page))
    return {
        "divisions": _division_names(competition),
        "table": table,
        "page": page,
        "rows": rows,
        "columns": range(1, len(rows[0][1]) + 1),
    }


@live_page
def bracket(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    """The rounds drawn so far, and the shape of those to come."""
    rounds: dict[str, list[Fixture]] = {}
    for fixture in competition.fixtures.listed():
        rounds.setdefault(str(fixture.round), []).append(fixture)
    drawn = list(rounds.values())
    # Tables stand in the order of those they feed, so that the columns read as a tree.
    for earlier, later in reversed(list(pairwise(drawn))):
        feeds = {side.entry_id: n for n, each in enumerate(later) for side in each.sides.all()}
        earlier.sort(key=lambda f: min(feeds.get(s.entry_id, len(feeds)) for s in f.sides.all()))
    to_come: list[tuple[str, list[int]]] = []
    seats, advance = competition.seats, competition.advance
    if drawn and competition.is_running and len(drawn[-1]) > 1:
        left = sum(min(len(each.sides.all()), advance) for each in drawn[-1])
        while left > seats:
            sizes = knockout_sizes(left, seats, advance)
            to_come.append((f"Round {len(drawn) + len(to_come) + 1}", sizes))
            left -= sum(size - advance for size in sizes)
        to_come.append(("Final", [left]))
    return {"rounds": rounds, "to_come": to_come}


@live_page
def rules(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    chosen = [each.label for each in competition.game_options() if each.id in competition.options]
    short = competition.scoring.by_place(competition.seats - 1) if competition.seats > 2 else []
    return {"options": chosen, "short_points": short}


@live_page
def log(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    page = Paginator(competition.log.listed(), 100).get_page(request.GET.get("page"))
    return {"page": page, "lines": list(zip(page, render_sentences(page), strict=True))}


@require_safe
def standings_csv(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    figures = competition.format.csv_figures()
    header = [
        "Division",
        "Rank",
        "Player",
        "Games",
        *(f.replace("_", "-").title() for f in figures),
    ]
    rows = [
        [
            *(table.division, row.rank, row.entry.player.name, row.standing.games),
            *(round(float(getattr(row.standing, figure)), 4) for figure in figures),
        ]
        for table in ranked_tables(competition)
        for row in table.rows
    ]
    skipped = 0 if competition.format.has_divisions else 1
    name = f"{slugify(str(competition)) or 'competition'}-standings.csv"
    return csv_response(name, header[skipped:], [row[skipped:] for row in rows])
