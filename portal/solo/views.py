from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.identity import account_of
from portal.matches.models import Match
from portal.records.models import Record
from portal.solo import boards, daily, rulings
from portal.solo.models import LAST, Attempt, Best, Challenge
from portal.stats import columns as c
from portal.stats.demo.marks import demo_players
from portal.stats.filters import Filters
from portal.stats.players import player_or_404
from portal.stats.tables import Column, Table, page_or_csv

RANK = Column("rank", "Position", "rank", classes="number rank", order="rank", rising=True)


@require_safe
def best_scores(request: HttpRequest) -> HttpResponse:
    filters = _filters(request, boards.BestFilters)
    game, board, me = filters.game, filters.board(), filters.viewer
    ranges = {rank.title: scores for rank, scores in boards.rank_ranges(game)}
    columns = [
        Column("score", "Score", "score", link=_replay, classes=c.NUMBER, order="score"),
        Column("title", "Rank", "title", order="score", csv_only="sort" not in request.GET),
        *c.character_column(game, "played_as", order="played_as"),
        _attempts(
            "Attempts",
            filters,
            period=filters.cleaned_data["period"],
            character=filters.cleaned_data["character"],
        ),
        Column("date", "Date", "achieved_at", c.DAY, classes=c.WIDE_NUMBER, order="achieved_at"),
    ]
    context = _board_context(request, filters, board, "Best scores", columns)
    context["table"].band = lambda row: f"{row.title}: {ranges[row.title]}"
    context |= {
        "ranges": ranges.items(),
        "goal": context["own"] and boards.next_goal(game, context["own"].score),
        "grid": me and boards.bests_by_character(me, game, filters.cleaned_data["edition"]),
    }
    return page_or_csv(request, "solo/best.html", context)


@require_safe
def last_ten(request: HttpRequest) -> HttpResponse:
    filters = _filters(request, boards.LastTenFilters)
    columns = [
        Column("mean", "Mean", "mean", "{:z.1f}", classes=c.NUMBER, order="mean"),
        _attempts("Starts", filters),
        Column("abandoned", "Given up", "abandoned", classes=c.NUMBER, order="abandoned"),
        Column("date", "Latest", "achieved_at", c.DAY, classes=c.WIDE_NUMBER, order="achieved_at"),
    ]
    context = _board_context(request, filters, filters.board(), "The last ten starts", columns)
    context["table"].band = lambda row: "Fewer than ten starts" if row.provisional else None
    context["starts_to_go"] = context["own"] and LAST - context["own"].attempts
    return page_or_csv(request, "solo/last_ten.html", context)


@require_safe
def daily_challenge(request: HttpRequest) -> HttpResponse:
    filters = daily.DailyFilters(request, boards.solo_game_in(request))
    game, me, day = filters.game, filters.viewer, filters.day
    challenge = daily.challenge_on(game, day)

    def replay(row: Attempt) -> str | None:
        return _replay(row) if daily.may_open(row, me) else None

    columns = [
        Column("score", "Score", "score", link=replay, classes=c.NUMBER, order="score"),
        Column("streak", "Streak", "streak", classes=c.NUMBER, order="streak"),
        Column(
            "time", "Finished", "achieved_at", "{:%H:%M}", classes=c.NUMBER, order="achieved_at"
        ),
    ]
    board = daily.board(challenge, bots=filters.cleaned_data["bots"])
    days = Challenge.objects.filter(game=game.name).order_by("day").values_list("day", flat=True)
    mark = challenge and daily.mark_to_beat(challenge)
    context = _board_context(request, filters, board, "The day's board", columns) | {
        "day": day,
        "is_today": day == daily.today(),
        "challenge": challenge,
        "character": challenge and daily.character_of(challenge),
        "mark": mark,
        "mark_replay": mark and replay(mark),
        "attempt": challenge
        and me
        and challenge.attempts.filter(player=me).select_related("match").first(),
        "streaks": daily.streaks(game, me),
        "earlier": days.filter(day__lt=day).last(),
        "later": days.filter(day__gt=day).first() or (day < daily.today() and daily.today()),
    }
    return page_or_csv(request, "solo/daily.html", context)


@login_required
@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    return redirect(daily.attempt_today(boards.solo_game_in(request), account_of(request).player))


@require_POST
def void_record(request: HttpRequest, public_id: str) -> HttpResponse:
    staff = rulings.staff_of(request)
    record = get_object_or_404(Record.objects.visible_to(staff), public_id=public_id)
    rulings.void(staff, record, request.POST.get("reason", ""))
    messages.success(request, "The game is void. Ratings and figures follow in a moment.")
    return redirect(record)


@require_POST
def bar_player(request: HttpRequest, handle: str) -> HttpResponse:
    staff = rulings.staff_of(request)
    player, barred = player_or_404(staff, handle), "lift" not in request.POST
    rulings.set_barred(staff, player, barred, request.POST.get("reason", ""))
    messages.success(request, f"{player} is {'barred from' if barred else 'back on'} the boards.")
    return redirect(player)


def _filters(request: HttpRequest, kind: type[boards.LastTenFilters]) -> boards.LastTenFilters:
    """A demonstration site has only bots, so until a person plays it shows their board."""
    game = boards.solo_game_in(request)
    is_demo = demo_players().exists()
    if is_demo and "bots" not in request.GET and not Best.objects.filter(is_bot=False).exists():
        return kind(request, game, bots="true")
    return kind(request, game)


def _board_context(
    request: HttpRequest, filters: Filters, board: QuerySet[Any], title: str, columns: list[Column]
) -> dict[str, Any]:
    game, me = filters.game, filters.viewer
    table = Table(
        request,
        "board",
        title,
        [RANK, c.player_column(game, order="player__name"), *columns],
        board,
        row_classes=lambda row: "highlight" if row.player == me else "",
    )
    rated_solo = Match.objects.under_way().filter(
        game=game.name, seat_count=1, rated=True, hidden_until=None
    )
    return {
        "filters": filters,
        "game": game,
        "games": boards.solo_games(),
        "table": table,
        "own": boards.own_entry(board, me),
        "barred": boards.is_barred(me),
        "open_game": me and rated_solo.filter(seats__player=me).only("public_id").first(),
    }


def _attempts(heading: str, filters: Filters, **chosen: str) -> Column:
    def games(row: Best) -> str:
        return c.games_link(
            filters.game, player=row.player.handle, seats=1, edition=row.edition, **chosen
        )

    return Column("attempts", heading, "attempts", link=games, classes=c.NUMBER, order="attempts")


def _replay(row: Any) -> str:
    return f"{row.record.get_absolute_url()}replay/"
