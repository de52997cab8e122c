from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from engine import Named
from engine.intervals import wilson
from games import all_games
from portal.stats import columns as c
from portal.stats.characters import Line, Survey, character_or_404
from portal.stats.counts import FEW_GAMES, Meetings
from portal.stats.filters import ALL, STANDARD, FigureFilters, game_in
from portal.stats.tables import Column, Table, page_or_csv
from portal.stats.words import ordinal

CHARACTER_PATH = "/characters/{}/"


class Page:
    """The tables for one choice of filters."""

    def __init__(self, request: HttpRequest, filters: FigureFilters) -> None:
        self.request, self.game = request, filters.game
        self.survey = Survey(filters.selection)
        self.only_bots = False
        if not self.survey.overall.games and not request.GET.get("bots"):
            with_bots = Survey(replace(filters.selection, bots="true"))
            if with_bots.overall.games:
                filters = FigureFilters(request, self.game, bots="true")
                self.survey, self.only_bots = with_bots, True
        self.filters = filters
        usual = {"bots": "false", "edition": STANDARD}
        self.query = {k: v for k, v in filters.cleaned_data.items() if v != usual.get(k)}

    def context(self, **tables: Any) -> dict[str, Any]:
        return {
            "filters": self.filters,
            "game": self.game,
            "games": all_games(),
            "overall": self.survey.overall,
            "all_games_url": self.games(),
            "overview_url": c.link_to("/characters/", game=self.game.name, **self.query),
            "only_bots": self.only_bots,
            "few_games": FEW_GAMES,
            **tables,
        }

    def games(self, **more: object) -> str:
        return c.games_link(self.game, **self.query | more)

    def page_of(self, character: Named) -> str:
        return c.link_to(CHARACTER_PATH.format(character.id), game=self.game.name, **self.query)

    def characters(self) -> Table:
        name = Column(
            "name", "Character", "subject.label", link=lambda row: self.page_of(row.subject)
        )
        return self._lines("characters", "Characters", name, self.survey.characters(), "character")

    def traits(self, character: Named | None) -> list[Table]:
        """A table for each kind of trait that this character, or with none anyone, can hold."""
        groups: dict[str, list[Line]] = {}
        for line in self.survey.traits():
            if line.subject.character == (character and character.id):
                groups.setdefault(line.subject.group, []).append(line)
        name = Column("name", "Name", "subject.label")
        return [
            self._lines(slugify(group), group, name, lines, "trait")
            for group, lines in groups.items()
        ]

    def positions(self) -> Table:
        def games(row: Any, **more: object) -> str:
            return self.games(seats=row.seats, position=row.position, **more)

        rows = self.survey.positions()
        name = Column(
            "name", "Turn order", lambda row: f"{row.seats} players, {ordinal(row.position + 1)}"
        )
        return self._figures(
            "seats", "Seat advantage", [name, *c.figure_columns(rows, games)], rows
        )

    def grid(self) -> Table:
        characters = self.game.characters
        met = {
            (m.character, m.rival): m.meetings
            for each in characters
            for m in self.survey.matchups(each)
        }

        def against(rival: Named) -> Column:
            return Column(
                rival.id,
                rival.label,
                lambda row: met.get((row, rival), Meetings()).share,
                show=lambda row: _grid_cell(
                    met[row, rival], self.games(character=row.id, versus=rival.id)
                ),
                classes="number matchup",
            )

        columns = [
            Column("name", "Character", "label", link=self.page_of),
            *map(against, characters),
        ]
        rows = characters if any(each.games for each in met.values()) else ()
        return Table(self.request, "matchups", "Matchups", columns, rows)

    def matchups(self, character: Named) -> Table:
        rows = [row for row in self.survey.matchups(character) if row.meetings.games]
        columns = [
            Column("name", "Against", "rival.label", link=lambda row: self.page_of(row.rival)),
            *c.meeting_columns(lambda row: self.games(character=character.id, versus=row.rival.id)),
        ]
        return Table(
            self.request,
            "matchups",
            "Matchups",
            columns,
            rows,
            row_classes=lambda row: c.doubt(row.meetings.games),
        )

    def best_players(self, character: Named) -> Table:
        def games(row: Any, **more: object) -> str:
            chosen = {"character": character.id, "club": self.query["club"], "edition": ALL}
            return c.games_link(self.game, player=row.player.handle, seats="many", **chosen, **more)

        rows = self.survey.best_players(character)
        columns = [c.player_column(self.game), *c.figure_columns(rows, games)]
        return self._figures("players", "Best players", columns, rows)

    def _lines(self, name: str, title: str, first: Column, rows: list[Line], by: str) -> Table:
        def games(row: Line, **more: object) -> str:
            return self.games(**{by: row.subject.id}, **more)

        heading = "Pick rate" if self.game.characters else "Held by"
        picks = Column("pick_rate", heading, "pick_rate", "{:.0%}", classes=c.NUMBER)
        return self._figures(name, title, [first, *c.figure_columns(rows, games, picks)], rows)

    def _figures(self, name: str, title: str, columns: list[Column], rows: list[Any]) -> Table:
        return Table(
            self.request,
            name,
            title,
            columns,
            rows,
            row_classes=lambda row: c.doubt(row.figures.games),
        )


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    page = Page(request, FigureFilters(request))
    tables = [page.characters()] if page.game.characters else []
    context = page.context(
        tables=tables + page.traits(None), grid=page.grid(), seats=page.positions()
    )
    return page_or_csv(request, "stats/characters.html", context)


@require_safe
def character(request: HttpRequest, name: str) -> HttpResponse:
    game = game_in(request, [g for g in all_games() if name in [each.id for each in g.characters]])
    page = Page(request, FigureFilters(request, game))
    line = page.survey.characters()[game.characters.index(character_or_404(game, name))]
    context = page.context(
        line=line,
        her_games_url=page.games(character=name),
        her_wins_url=page.games(character=name, place=1),
        others=[(each, page.page_of(each)) for each in game.characters],
        tables=page.traits(line.subject),
        matchups=page.matchups(line.subject),
        best=page.best_players(line.subject),
    )
    return page_or_csv(request, "stats/character.html", context)


def _grid_cell(met: Meetings, url: str) -> str:
    """Tinted only if the games are enough to tell it from an even match."""
    low, high = wilson(met.ahead + met.level / 2, met.games)
    lean = "ahead" if low > 0.5 else "behind" if high < 0.5 else ""
    return format_html(
        '<a class="{} {}" href="{}">{} <small>of {}</small></a>',
        *(lean, c.doubt(met.games), url, f"{met.share:.0%}", f"{met.games:,}"),
    )
