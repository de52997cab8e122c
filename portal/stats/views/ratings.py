"""The page of a rating list."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import all_games
from portal.listings.tables import page_or_csv
from portal.ratings import elo
from portal.ratings.models import Rating
from portal.ratings.queries.standings import IDLE_AFTER, Standing, ranked
from portal.stats.forms import RatingFilters
from portal.stats.tables.ratings import ratings_table


@require_safe
def rating_list(request: HttpRequest) -> HttpResponse:
    filters = RatingFilters(request)
    game, club, me = filters.game, filters.chosen_club, filters.viewer
    practice = filters.cleaned_data["practice"] and not club
    listed = Rating.objects.listed(game.name, practice=practice, club=club)
    rows = ranked(listed.select_related("player__user"), idle=filters.cleaned_data["idle"])
    own = listed.filter(player=me).first() if me else None
    context = {
        "filters": filters,
        "game": game,
        "games": all_games(),
        "club": club,
        "practice": practice,
        "own": own and Standing(own, me),
        "idle_days": IDLE_AFTER.days,
        "provisional_games": elo.PROVISIONAL_GAMES,
        "table": ratings_table(request, game, rows, club=club, practice=practice),
    }
    return page_or_csv(request, "stats/ratings.html", context)
