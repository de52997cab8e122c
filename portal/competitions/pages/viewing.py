"""The pages of a competition that anyone who can see its club may read."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from portal.clubs.views import public_link
from portal.competitions import challenges, ladders, leagues, terms
from portal.competitions.arithmetic.knockout import knockout_sizes
from portal.competitions.entries import is_full
from portal.competitions.models import Competition, Entry, Fixture
from portal.competitions.pages.finding import (
    competition_context,
    progress,
    round_asked_for,
    unchanged,
    visible_competition,
)
from portal.competitions.rankings import TIEBREAKS, rankings
from portal.spreadsheets import csv_response

Context = dict[str, Any]
Filling = Callable[[HttpRequest, Competition, Entry | None], Context]


def live_page(fill: Filling) -> Callable[[HttpRequest, str], HttpResponse]:
    """A tab, drawn by the template of the function's name, that keeps itself up to date."""

    @require_safe
    def view(request: HttpRequest, public_id: str) -> HttpResponse:
        competition = visible_competition(request, public_id)
        if answer := unchanged(request, competition.version):
            return answer
        context = competition_context(request, competition)
        context["tab"] = fill.__name__
        context |= fill(request, competition, context["entry"])
        return render(request, f"competitions/{fill.__name__}.html", context)

    return view


@live_page
def overview(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    if competition.is_open:
        return _entries(competition) | {
            "link": public_link(request, competition.get_absolute_url())
        }
    tables = rankings(competition)
    context: Context = {"tables": tables, "tiebreaks": TIEBREAKS[competition.kind]}
    if competition.status == Competition.Status.FINISHED and tables:
        context |= {"podium": tables[0].rows[:3], "next_season": competition.next_season()}
    if not competition.is_running:
        return context
    context |= progress(competition)
    if entry:
        context["my_games"] = competition.fixtures.pending().filter(sides__entry=entry).listed()
        context["my_row"] = next((r for t in tables for r in t.rows if r.entry == entry), None)
    if competition.is_ladder:
        context |= {"away": ladders.on_holiday(competition), "is_full": is_full(competition)}
        if entry and entry.rank:
            context["why_not"] = challenges.why_not_challenging(competition, entry)
            context["targets"] = challenges.obstacles(competition, entry)
    return context


def _entries(competition: Competition) -> Context:
    listed = competition.entries.in_order()
    placed = list(listed.placed())
    context: Context = {
        "placed": placed,
        "unconfirmed": [entry for entry in placed if not entry.is_active],
        "waiting": listed.filter(status=Entry.Status.WAITING),
        "is_full": is_full(competition),
    }
    if len(placed) > 1:
        context["outline"] = terms.outline(competition, len(placed))
        if competition.is_league:
            groups = leagues.preview_divisions(competition)
            moves = leagues.movements(competition, groups)
            context["preview"] = {
                competition.division_name(number): [(each, moves.get(each)) for each in group]
                for number, group in enumerate(groups, 1)
            }
    return context


@live_page
def pairings(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    if competition.is_ladder:
        newest = competition.fixtures.listed().order_by("-pk")
        page = Paginator(newest, 60).get_page(request.GET.get("page"))
        return {"fixtures": page, "page": page}
    round = round_asked_for(request, competition)
    return {
        "rounds": competition.rounds.all(),
        "round": round,
        "fixtures": round.fixtures.listed().order_by("division", "pk") if round else [],
    }


@live_page
def crosstable(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    """A row of games for each player, naming rivals by their rank."""
    tables = []
    for table in rankings(competition):
        ranks = {row.entry.pk: row.rank for row in table.rows}
        lines = []
        for row in table.rows:
            cells = {}
            for index, game in enumerate(row.games, 1):
                rivals = [
                    ranks.get(s.entry_id, 0) for s in game.fixture.sides.all() if s != game.side
                ]
                round = game.fixture.round if competition.is_tournament else None
                cells[round.number if round else index] = game, sorted(filter(None, rivals))
            lines.append((row, cells))
        columns = range(1, max((max(cells, default=0) for _, cells in lines), default=0) + 1)
        rows = [(row, [cells.get(column) for column in columns]) for row, cells in lines]
        tables.append({"name": table.name, "columns": columns, "rows": rows})
    return {"tables": tables}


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
    return {"options": chosen, "short_points": short, "tiebreaks": TIEBREAKS[competition.kind]}


@live_page
def log(request: HttpRequest, competition: Competition, entry: Entry | None) -> Context:
    return {"page": Paginator(competition.log.listed(), 100).get_page(request.GET.get("page"))}


@require_safe
def standings_csv(request: HttpRequest, public_id: str) -> HttpResponse:
    competition = visible_competition(request, public_id)
    figures = ["points"] * competition.has_points + TIEBREAKS[competition.kind]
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
        for table in rankings(competition)
        for row in table.rows
    ]
    skipped = 0 if competition.is_league else 1
    name = f"{slugify(str(competition)) or 'competition'}-standings.csv"
    return csv_response(name, header[skipped:], [row[skipped:] for row in rows])
