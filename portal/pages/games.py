"""The pages about the games themselves."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from engine import SetupError
from games import AnyGame, all_games, get_game
from portal.records.editions import load_catalogue, offered_editions
from portal.records.models import Edition


def game_or_404(name: str) -> AnyGame:
    try:
        return get_game(name)
    except SetupError as error:
        raise Http404(error) from None


@require_safe
def how_to_play(request: HttpRequest, name: str) -> HttpResponse:
    game = game_or_404(name)
    context = {"game": game, "catalogue": game.catalogue(game.edition)}
    return render(request, f"games/{game.name}.html", context)


@require_safe
def cards(request: HttpRequest, name: str) -> HttpResponse:
    game = game_or_404(name)
    editions = offered_editions(game)
    chosen = request.GET.get("edition") or game.edition.id
    edition = get_object_or_404(Edition, game=game.name, id=chosen)
    table = {"game": game.name, "catalogue": load_catalogue(game.name, edition.id)}
    context = {"game": game, "edition": edition, "editions": editions, "table": table}
    return render(request, "pages/cards.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/about.html", {"games": all_games()})
