"""The player search, a player's profile and the head-to-head page."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from portal.accounts.demo import is_demo
from portal.accounts.identity import player_of
from portal.listings.columns import games_url, reverse_with_query
from portal.listings.forms import ALL, game_from_query
from portal.listings.players import (
    clubmate_names,
    find_player,
    player_or_404,
    search_players,
    suggest_players,
)
from portal.listings.tables import page_or_csv
from portal.ratings.models import RatingList
from portal.review.models import Puzzle
from portal.review.tables import points_lost_context
from portal.solo.queries.boards import is_barred
from portal.solo.queries.daily import hidden_attempts
from portal.stats.forms import CareerFilters, HistoryFilters
from portal.stats.queries.careers import Profile, clubs_played_in, games_played, head_to_head
from portal.stats.tables.history import history_table
from portal.stats.tables.profile import (
    characters_table,
    places_table,
    points_table,
    rating_context,
    rivals_table,
)
from portal.stats.tables.ratings import players_table


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    players = search_players(player_of(request), text)
    table = players_table(request, players)
    return page_or_csv(request, "stats/players.html", {"text": text, "table": table})


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    viewer = player_of(request)
    player = player_or_404(viewer, handle)
    club = CareerFilters(request).chosen_club
    dailies = [] if club else hidden_attempts(player)
    waiting = Counter(attempt.challenge.game for attempt in dailies)
    played = [(game, n + waiting[game.name]) for game, n in games_played(player, viewer, club)]
    played.sort(key=lambda each: -each[1])
    filters = CareerFilters(request, game_from_query(request, [game for game, _ in played]))
    rating_list = request.GET.get("list") or (RatingList(club=club).slug if club else "")
    career = Profile(player, viewer, filters.selection, rating_list)
    game = filters.game
    chosen = {k: v for k, v in filters.cleaned_data.items() if v != ALL}

    def games(**more: object) -> str:
        return games_url(game, player=player.handle, **chosen | more)

    latest, highest = career.recent(), career.best_scores()
    context = {
        "player": player,
        "is_me": player == viewer,
        "versus_url": reverse_with_query(
            "versus",
            player.handle,
            rival=viewer.handle if viewer and viewer != player else None,
            club=club and club.slug,
        ),
        "barred": is_barred(player),
        "filters": filters,
        "game": game,
        "played": played,
        "club": club,
        "clubs": clubs_played_in(player, viewer),
        "dailies": [attempt for attempt in dailies if attempt.challenge.game == game.name],
        "overall": career.figures,
        "games_left": career.games_left,
        "games_url": games(),
        "wins_url": games(place=1, seats=chosen["seats"] or "many"),
        "form": [each for each in reversed(latest) if each.place],
        "is_demo": is_demo(player),
        "recent": history_table(
            request, game, latest, of_one=True, name="recent", title="Latest games"
        ),
        "best": history_table(
            request, game, highest, of_one=True, name="best", title="Best scores"
        ),
        "places": places_table(request, career.places(), games),
        "characters": characters_table(request, career, games),
        "points": points_table(request, career, games()),
        "rivals": rivals_table(request, career),
        "trophies": career.trophies(),
        **rating_context(request, career),
        **points_lost_context(request, career.points_lost()),
        "puzzles_left": player == viewer and Puzzle.objects.of(player).unsolved().count(),
    }
    return page_or_csv(request, "stats/player.html", context)


@require_safe
def versus(request: HttpRequest, handle: str) -> HttpResponse:
    viewer, name = player_of(request), request.GET.get("rival", "").strip()
    player = player_or_404(viewer, handle)
    rival, club = find_player(viewer, name) if name else None, CareerFilters(request).chosen_club
    context: dict[str, Any] = {
        "player": player,
        "name": rival.name if rival and name == rival.handle else name,
        "club": club,
        "clubs": clubs_played_in(player, viewer),
        "clubmates": clubmate_names(player, viewer),
    }
    if name and (rival is None or rival.name.casefold() == name.casefold()):
        found = suggest_players(viewer, name)
        others = [each for each in found if each[0] not in (player, rival)]
        namesakes = [each for each in others if each[0].name.casefold() == name.casefold()]
        context["suggestions"] = namesakes if rival else others
    if rival and rival != player:
        met = dict(head_to_head(player, rival, viewer, club))
        game = game_from_query(request, sorted(met, key=lambda each: -met[each].games))
        seats = HistoryFilters(
            request, game, player=player.handle, rival=rival.handle
        ).appearances()
        context |= {
            "rival": rival,
            "game": game,
            "played": [(each, meetings.games) for each, meetings in met.items()],
            "meetings": met[game],
            "table": history_table(
                request, game, seats, of_one=True, title=f"As {player} played them"
            ),
        }
    return page_or_csv(request, "stats/versus.html", context)
