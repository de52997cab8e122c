from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import all_games
from portal.ratings import elo
from portal.ratings.models import Rating
from portal.ratings.standing import IDLE_AFTER, Standing, ranked
from portal.stats.columns import DAY, NUMBER, WIDE_NUMBER, games_link, player_column
from portal.stats.filters import RatingFilters
from portal.stats.tables import Column, Table, page_or_csv


@require_safe
def rating_list(request: HttpRequest) -> HttpResponse:
    filters = RatingFilters(request)
    game, club, me = filters.game, filters.chosen_club, filters.viewer
    practice = filters.cleaned_data["practice"] and not club
    listed = Rating.objects.listed(game.name, practice=practice, club=club)
    rows = ranked(listed.select_related("player__user"), idle=filters.cleaned_data["idle"])

    def games(row: Rating) -> str:
        which = {"club": club.slug} if club else {"list": "practice" if practice else "site"}
        return games_link(game, player=row.player.handle, **which)

    columns = [
        Column("rank", "Rank", "rank", classes="number rank", order="rank", rising=True),
        player_column(game, order="player__name"),
        Column("rating", "Rating", "value", show=rating_text, classes=NUMBER, order="value"),
        Column(
            "provisional",
            "Provisional",
            lambda row: "yes" if row.provisional else "no",
            csv_only=True,
        ),
        Column("peak", "Peak", "peak", "{:.0f}", classes=NUMBER, order="peak"),
        Column("games", "Games", "games", "{:,}", link=games, classes=NUMBER, order="games"),
        Column("last", "Last played", "last_played", DAY, classes=WIDE_NUMBER, order="last_played"),
    ]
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
        "table": Table(
            request,
            "ratings",
            "Ratings",
            columns,
            rows,
            row_classes=lambda row: "highlight" if row.player == me else "",
        ),
    }
    return page_or_csv(request, "stats/ratings.html", context)


def rating_text(rating: Rating) -> str:
    return f"{rating.value:.0f}{'?' if rating.provisional else ''}"
