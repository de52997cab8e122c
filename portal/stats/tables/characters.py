"""The tables of the characters overview and of each character's page."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import slugify

from engine import Named
from engine.intervals import wilson
from games import all_games
from portal.listings.columns import NUMBER, games_url, player_column, reverse_with_query
from portal.listings.forms import ALL
from portal.listings.tables import Column, DataTable
from portal.listings.wording import ordinal
from portal.stats.arithmetic import FEW_GAMES, Meetings
from portal.stats.forms import FigureFilters
from portal.stats.queries.characters import GameStats, PickStats
from portal.stats.queries.selection import STANDARD
from portal.stats.tables.columns import few_games_class, figure_columns, meeting_columns


class StatsTables:
    """Builds the tables for one choice of filters.

    If no person's game matches and the `bots` filter was not set, it falls back to bots' games.
    """

    def __init__(self, request: HttpRequest, filters: FigureFilters) -> None:
        self.request, self.game = request, filters.game
        self.stats = GameStats(filters.selection)
        self.only_bots = False
        if not self.stats.overall.games and not request.GET.get("bots"):
            with_bots = GameStats(replace(filters.selection, bots="true"))
            if with_bots.overall.games:
                filters = FigureFilters(request, self.game, bots="true")
                self.stats, self.only_bots = with_bots, True
        self.filters = filters
        usual = {"bots": "false", "edition": STANDARD}
        self.query = {k: v for k, v in filters.cleaned_data.items() if v != usual.get(k)}

    def context(self, **tables: Any) -> dict[str, Any]:
        return {
            "filters": self.filters,
            "game": self.game,
            "games": all_games(),
            "overall": self.stats.overall,
            "all_games_url": self.games_url(),
            "overview_url": reverse_with_query("characters", game=self.game.name, **self.query),
            "only_bots": self.only_bots,
            "few_games": FEW_GAMES,
            **tables,
        }

    def games_url(self, **more: object) -> str:
        """Return the URL of the game history, with this page's filters and `more`."""
        return games_url(self.game, **self.query | more)

    def character_url(self, character: Named) -> str:
        return reverse_with_query("character", character.id, game=self.game.name, **self.query)

    def characters(self) -> DataTable:
        name = Column(
            "name", "Character", "subject.label", link=lambda row: self.character_url(row.subject)
        )
        return self._picks_table(
            "characters", "Characters", name, self.stats.characters(), "character"
        )

    def traits(self, character: Named | None) -> list[DataTable]:
        """Return a table for each group of the character's traits, or with None of common ones."""
        groups: dict[str, list[PickStats]] = {}
        for line in self.stats.traits():
            if line.subject.character == (character and character.id):
                groups.setdefault(line.subject.group, []).append(line)
        name = Column("name", "Name", "subject.label")
        return [
            self._picks_table(slugify(group), group, name, lines, "trait")
            for group, lines in groups.items()
        ]

    def positions(self) -> DataTable:
        def games(row: Any, **more: object) -> str:
            return self.games_url(seats=row.seats, position=row.position, **more)

        rows = self.stats.positions()
        name = Column(
            "name", "Turn order", lambda row: f"{row.seats} players, {ordinal(row.position + 1)}"
        )
        return self._figures_table(
            "seats", "Seat advantage", [name, *figure_columns(rows, games)], rows
        )

    def grid(self) -> DataTable:
        """Return the table of every character against every other."""
        characters = self.game.characters
        met = {
            (m.character, m.rival): m.meetings
            for each in characters
            for m in self.stats.matchups(each)
        }

        def against(rival: Named) -> Column:
            return Column(
                rival.id,
                rival.label,
                lambda row: met.get((row, rival), Meetings()).share,
                render=lambda row: _grid_cell(
                    met[row, rival], self.games_url(character=row.id, versus=rival.id)
                ),
                classes="number matchup",
            )

        columns = [
            Column("name", "Character", "label", link=self.character_url),
            *map(against, characters),
        ]
        rows = characters if any(each.games for each in met.values()) else ()
        return DataTable(self.request, "matchups", "Matchups", columns, rows)

    def matchups(self, character: Named) -> DataTable:
        rows = [row for row in self.stats.matchups(character) if row.meetings.games]
        columns = [
            Column(
                "name", "Against", "rival.label", link=lambda row: self.character_url(row.rival)
            ),
            *meeting_columns(
                lambda row: self.games_url(character=character.id, versus=row.rival.id)
            ),
        ]
        return DataTable(
            self.request,
            "matchups",
            "Matchups",
            columns,
            rows,
            row_classes=lambda row: few_games_class(row.meetings.games),
        )

    def best_players(self, character: Named) -> DataTable:
        def games(row: Any, **more: object) -> str:
            chosen = {"character": character.id, "club": self.query["club"], "edition": ALL}
            return games_url(self.game, player=row.player.handle, seats="many", **chosen, **more)

        rows = self.stats.best_players(character)
        columns = [player_column(self.game), *figure_columns(rows, games)]
        return self._figures_table("players", "Best players", columns, rows)

    def _picks_table(
        self, name: str, title: str, first: Column, rows: list[PickStats], by: str
    ) -> DataTable:
        def games(row: PickStats, **more: object) -> str:
            return self.games_url(**{by: row.subject.id}, **more)

        heading = "Pick rate" if self.game.characters else "Held by"
        picks = Column("pick_rate", heading, "pick_rate", "{:.0%}", classes=NUMBER)
        return self._figures_table(name, title, [first, *figure_columns(rows, games, picks)], rows)

    def _figures_table(
        self, name: str, title: str, columns: list[Column], rows: list[Any]
    ) -> DataTable:
        return DataTable(
            self.request,
            name,
            title,
            columns,
            rows,
            row_classes=lambda row: few_games_class(row.figures.games),
        )


def _grid_cell(met: Meetings, url: str) -> str:
    """Render a matchup, highlighted only if its 95% interval excludes an even match."""
    low, high = wilson(met.ahead + met.level / 2, met.games)
    lean = "ahead" if low > 0.5 else "behind" if high < 0.5 else ""
    return format_html(
        '<a class="{} {}" href="{}">{} <small>of {}</small></a>',
        *(lean, few_games_class(met.games), url, f"{met.share:.0%}", f"{met.games:,}"),
    )
