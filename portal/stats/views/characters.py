"""The characters overview, and each character's page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import all_games
from portal.listings.forms import game_from_query
from portal.listings.tables import page_or_csv
from portal.stats.forms import FigureFilters
from portal.stats.queries.characters import character_or_404
from portal.stats.tables.characters import StatsTables


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    tables = StatsTables(request, FigureFilters(request))
    characters = [tables.characters()] if tables.game.characters else []
    context = tables.context(
        tables=characters + tables.traits(None), grid=tables.grid(), seats=tables.positions()
    )
    return page_or_csv(request, "stats/characters.html", context)


@require_safe
def character(request: HttpRequest, name: str) -> HttpResponse:
    game = game_from_query(
        request, [g for g in all_games() if name in [each.id for each in g.characters]]
    )
    tables = StatsTables(request, FigureFilters(request, game))
    line = tables.stats.characters()[game.characters.index(character_or_404(game, name))]
    context = tables.context(
        line=line,
        her_games_url=tables.games_url(character=name),
        her_wins_url=tables.games_url(character=name, place=1),
        others=[(each, tables.character_url(each)) for each in game.characters],
        tables=tables.traits(line.subject),
        matchups=tables.matchups(line.subject),
        best=tables.best_players(line.subject),
    )
    return page_or_csv(request, "stats/character.html", context)
