from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games import all_games
from portal.accounts.identity import player_of
from portal.ratings.models import Rating, RatingList
from portal.records.models import Record
from portal.solo.boards import is_barred
from portal.stats import columns as c
from portal.stats.careers import Places, Profile, games_played, head_to_head
from portal.stats.charts import LineChart, Series, bar_plot
from portal.stats.demo.marks import is_demo
from portal.stats.filters import ALL, CareerFilters, game_in
from portal.stats.history import HistoryFilters
from portal.stats.players import find_player, player_or_404, search_players
from portal.stats.tables import Column, Table, address, page_or_csv
from portal.stats.views.history import history_table
from portal.stats.words import ordinal


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    players = search_players(player_of(request), text)
    columns = [Column("name", "Player", "name", show=c.player_link, order="name")]
    for game in all_games():
        site_list = RatingList.objects.filter(game=game.name, pool=Record.Pool.SITE).values("pk")[
            :1
        ]
        rating = Rating.objects.filter(player=OuterRef("pk"), list=Subquery(site_list))
        key = f"{game.name}_rating"
        players = players.annotate(**{key: Subquery(rating.values("value"))})
        columns.append(
            Column(game.name, f"{game.title} rating", key, "{:.0f}", classes=c.NUMBER, order=key)
        )
    table = Table(request, "players", "Players", columns, players)
    return page_or_csv(request, "stats/players.html", {"text": text, "table": table})


@require_safe
def profile(request: HttpRequest, handle: str) -> HttpResponse:
    viewer = player_of(request)
    player = player_or_404(viewer, handle)
    played = games_played(player, viewer)
    filters = CareerFilters(request, game_in(request, [game for game, _ in played]))
    career = Profile(player, viewer, filters.selection, request.GET.get("list", ""))
    game = filters.game
    chosen = {k: v for k, v in filters.cleaned_data.items() if v != ALL}

    def games(**more: object) -> str:
        return c.games_link(game, player=player.handle, **chosen | more)

    latest, highest = career.recent(), career.best_scores()
    context = {
        "player": player,
        "is_me": player == viewer,
        "viewer": viewer,
        "barred": is_barred(player),
        "filters": filters,
        "game": game,
        "played": played,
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
        "places": _places(request, career.places(), games),
        "characters": _characters(request, career, games),
        "points": _points(request, career, games()),
        "rivals": _rivals(request, career),
        "trophies": career.trophies(),
        **_ratings(request, career),
    }
    return page_or_csv(request, "stats/player.html", context)


@require_safe
def versus(request: HttpRequest, handle: str) -> HttpResponse:
    viewer, name = player_of(request), request.GET.get("rival", "").strip()
    player = player_or_404(viewer, handle)
    rival = find_player(viewer, name) if name else None
    context: dict[str, Any] = {"player": player, "name": name}
    if rival and rival != player:
        met = dict(head_to_head(player, rival, viewer))
        game = game_in(request, sorted(met, key=lambda each: -met[each].games))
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


def _ratings(request: HttpRequest, career: Profile) -> dict[str, Any]:
    standings, shown = career.ratings, career.standing
    if shown is None:
        return {}
    changes = shown.history
    columns = [
        Column("date", "Date", "played_at", c.DAY, link=lambda row: row.record.get_absolute_url()),
        Column("game", "Game number", "games", classes=c.NUMBER),
        Column("rating", "Rating", "value", "{:.0f}", classes=c.NUMBER),
    ]
    days = [c.DAY.format(timezone.localtime(each.played_at)) for each in changes]
    values = [changes[0].before, *(each.value for each in changes)] if changes else []
    return {
        "standing": shown,
        "lists": [(each, address(request, list=each.rating.list.slug)) for each in standings],
        "rating_history": Table(request, "ratings", "Rating after each game", columns, changes),
        "chart": changes
        and LineChart(
            f"The rating of {career.player} over time", days[:1] + days, [Series("Rating", values)]
        ),
    }


def _places(request: HttpRequest, rows: list[Places], games: Any) -> Table:
    def count_of(place: int) -> Column:
        return Column(
            f"place{place}",
            ordinal(place),
            lambda row: row.places[place - 1] if place <= row.seats else None,
            link=lambda row: games(seats=row.seats, place=place) if row.places[place - 1] else None,
            classes=c.NUMBER,
        )

    figures = c.figure_columns(rows, lambda row, **more: games(seats=row.seats, **more))
    places = range(1, max((row.seats for row in rows), default=0) + 1)
    columns = [
        Column("seats", "Table", "seats", "{} players"),
        *figures[:1],
        *map(count_of, places),
        *figures[1:],
    ]
    return Table(request, "places", "Places", columns, rows, row_classes=_doubt)


def _characters(request: HttpRequest, career: Profile, games: Any) -> Table:
    rows = career.characters()
    columns = [
        Column(
            "name", "Character", "subject.label", link=lambda row: f"/characters/{row.subject.id}/"
        ),
        *c.figure_columns(rows, lambda row, **more: games(character=row.subject.id, **more)),
    ]
    return Table(request, "characters", "Characters", columns, rows, row_classes=_doubt)


def _points(request: HttpRequest, career: Profile, games_url: str) -> Table:
    rows = career.points()
    values = [0, *(value for row in rows for value in (row.own, row.field or 0))]

    def bar(row: Any) -> str:
        return bar_plot(row.own, row.field, min(values), max(values))

    columns = [
        Column("name", "Category", "category.label"),
        Column(
            "own", "Mean points", "own", "{:z.1f}", link=lambda row: games_url, classes=c.NUMBER
        ),
        Column("field", "The field", "field", "{:z.1f}", classes=c.NUMBER),
        Column(
            "lead",
            "Difference",
            "lead",
            classes="number rate",
            show=lambda row: c.with_plot(f"{row.lead:+z.1f}", bar(row)),
        ),
    ]
    return Table(request, "points", "Where the points come from", columns, rows)


def _rivals(request: HttpRequest, career: Profile) -> Table:
    def meetings(row: Any) -> str:
        path = f"{career.player.get_absolute_url()}versus/"
        return c.link_to(path, rival=row.player.handle, game=career.game.name)

    columns = [c.player_column(career.game, "Rival"), *c.meeting_columns(meetings)]
    return Table(
        request,
        "rivals",
        "Frequent rivals",
        columns,
        career.rivals(),
        row_classes=lambda row: c.doubt(row.meetings.games),
    )


def _doubt(row: Any) -> str:
    return c.doubt(row.figures.games)
