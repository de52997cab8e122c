"""The tables that list players with their ratings."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from games import AnyGame, all_games
from portal.accounts.identity import player_of
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.listings.columns import DAY, NUMBER, WIDE_NUMBER, games_url, player_column, player_link
from portal.listings.tables import Column, DataTable
from portal.ratings.models import Rating, RatingChange, RatingList
from portal.records.models import Record, day_of_play


def ratings_table(
    request: HttpRequest,
    game: AnyGame,
    rows: QuerySet[Rating],
    *,
    club: Club | None,
    practice: bool,
) -> DataTable:
    me = player_of(request)
    last_game = RatingChange.objects.filter(
        list=OuterRef("list"), player=OuterRef("player"), games=OuterRef("games")
    )
    rows = rows.annotate(last_source=Subquery(last_game.values("record__source")[:1]))

    def games(row: Rating) -> str:
        which = {"club": club.slug} if club else {"list": "practice" if practice else "site"}
        return games_url(game, player=row.player.handle, **which)

    columns = [
        Column(
            "rank", "Rank", "rank", classes="number rank", order_by="rank", lower_is_better=True
        ),
        player_column(game, order_by="player__name"),
        Column("rating", "Rating", "value", render=_rating_text, classes=NUMBER, order_by="value"),
        Column(
            "provisional",
            "Provisional",
            lambda row: "yes" if row.provisional else "no",
            csv_only=True,
        ),
        Column("peak", "Peak", "peak", "{:.0f}", classes=NUMBER, order_by="peak"),
        Column("games", "Games", "games", "{:,}", link=games, classes=NUMBER, order_by="games"),
        Column(
            "last",
            "Last played",
            "last_played",
            render=lambda row: DAY.format(day_of_play(row.last_played, row.last_source)),
            classes=WIDE_NUMBER,
            order_by="last_played",
        ),
    ]
    return DataTable(
        request,
        "ratings",
        "Ratings",
        columns,
        rows,
        row_classes=lambda row: "highlight" if row.player == me else "",
    )


def _rating_text(rating: Rating) -> str:
    return f"{rating.value:.0f}{'?' if rating.provisional else ''}"


def players_table(request: HttpRequest, players: QuerySet[Player]) -> DataTable:
    """List players with their site rating in each game."""
    columns = [Column("name", "Player", "name", render=player_link, order_by="name")]
    for game in all_games():
        site_list = RatingList.objects.filter(game=game.name, pool=Record.Pool.SITE)
        rating = Rating.objects.filter(
            player=OuterRef("pk"), list=Subquery(site_list.values("pk")[:1])
        )
        key = f"{game.name}_rating"
        players = players.annotate(**{key: Subquery(rating.values("value"))})
        columns.append(
            Column(game.name, f"{game.title} rating", key, "{:.0f}", classes=NUMBER, order_by=key)
        )
    return DataTable(request, "players", "Players", columns, players)
