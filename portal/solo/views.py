from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.demo import demo_players
from portal.accounts.identity import account_of
from portal.listings.forms import Filters
from portal.listings.players import player_or_404
from portal.listings.tables import DataTable, page_or_csv
from portal.matches.models import Match
from portal.records.models import Record
from portal.solo.forms import BestFilters, DailyFilters, LastTenFilters, solo_game_from_query
from portal.solo.models import LAST_TEN, Attempt, Best, Challenge
from portal.solo.queries.boards import (
    bests_by_character,
    is_barred,
    next_goal,
    own_entry,
    rank_ranges,
    solo_games,
)
from portal.solo.queries.daily import character_of, daily_board, mark_to_beat, streaks_of, today
from portal.solo.services import daily, moderation
from portal.solo.tables import attempt_replay_url, best_scores_table, daily_table, last_ten_table


@require_safe
def best_scores(request: HttpRequest) -> HttpResponse:
    filters = _filters(request, BestFilters)
    game, board, me = filters.game, filters.board(), filters.viewer
    context = _board_context(filters, board, best_scores_table(request, filters, board))
    context |= {
        "ranges": rank_ranges(game).items(),
        "goal": context["own"] and next_goal(game, context["own"].score),
        "grid": me and bests_by_character(me, game, filters.cleaned_data["edition"]),
    }
    return page_or_csv(request, "solo/best.html", context)


@require_safe
def last_ten(request: HttpRequest) -> HttpResponse:
    filters = _filters(request, LastTenFilters)
    board = filters.board()
    context = _board_context(filters, board, last_ten_table(request, filters, board))
    context["starts_to_go"] = context["own"] and LAST_TEN - context["own"].attempts
    return page_or_csv(request, "solo/last_ten.html", context)


@require_safe
def daily_challenge(request: HttpRequest) -> HttpResponse:
    filters = DailyFilters(request, solo_game_from_query(request))
    game, me, day = filters.game, filters.viewer, filters.day
    challenge = daily.challenge_on(game, day)
    board = daily_board(challenge, bots=filters.cleaned_data["bots"])
    days = Challenge.objects.filter(game=game.name).order_by("day").values_list("day", flat=True)
    mark = challenge and mark_to_beat(challenge)
    context = _board_context(filters, board, daily_table(request, filters, board))
    own = context["own"]
    attempts = Attempt.objects.filter(challenge=challenge).select_related("match")
    context |= {
        "day": day,
        "is_today": day == today(),
        "challenge": challenge,
        "character": challenge and character_of(challenge),
        "mark": mark,
        "mark_replay": mark and attempt_replay_url(mark, me),
        "attempt": me and attempts.filter(player=me).first(),
        "own_title": own and game.solo_title(own.score),
        "streaks": streaks_of(game, me),
        "earlier": days.filter(day__lt=day).last(),
        "later": days.filter(day__gt=day).first() or (day < today() and today()),
    }
    return page_or_csv(request, "solo/daily.html", context)


@login_required
@require_POST
def play_daily(request: HttpRequest) -> HttpResponse:
    return redirect(daily.attempt_today(solo_game_from_query(request), account_of(request).player))


@require_POST
def void_record(request: HttpRequest, public_id: str) -> HttpResponse:
    staff = moderation.staff_of(request)
    record = get_object_or_404(Record.objects.visible_to(staff), public_id=public_id)
    moderation.void(staff, record, request.POST.get("reason", ""))
    messages.success(request, "The game is void. Ratings and figures follow in a moment.")
    return redirect(record)


@require_POST
def bar_player(request: HttpRequest, handle: str) -> HttpResponse:
    staff = moderation.staff_of(request)
    player, barred = player_or_404(staff, handle), "lift" not in request.POST
    moderation.set_barred(staff, player, barred, request.POST.get("reason", ""))
    messages.success(request, f"{player} is {'barred from' if barred else 'back on'} the boards.")
    return redirect(player)


def _filters(request: HttpRequest, kind: type[LastTenFilters]) -> LastTenFilters:
    """Read the filters.

    On a demonstration site, default to the bots' board until a person has a score.
    """
    game = solo_game_from_query(request)
    is_demo = demo_players().exists()
    if is_demo and "bots" not in request.GET and not Best.objects.filter(is_bot=False).exists():
        return kind(request, game, bots="true")
    return kind(request, game)


def _board_context(filters: Filters, board: QuerySet[Any], table: DataTable) -> dict[str, Any]:
    """Return the template context that all three boards share."""
    game, me = filters.game, filters.viewer
    rated_solo = Match.objects.under_way().filter(
        game=game.name, seat_count=1, rated=True, hidden_until=None
    )
    return {
        "filters": filters,
        "game": game,
        "games": solo_games(),
        "table": table,
        "own": own_entry(board, me),
        "barred": is_barred(me),
        "open_game": me and rated_solo.filter(seats__player=me).only("public_id").first(),
    }
