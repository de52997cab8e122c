"""The figures of a balance report, arranged for its page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from bots import arena
from engine import JSON, Named
from engine.intervals import wilson
from games import get_game
from portal.core.charts import bar_plot, interval_plot
from portal.editions.models import BalanceReport
from portal.editions.services.balance import series_arguments

ALWAYS, NEVER = 0.95, 0.05


@dataclass(frozen=True, slots=True)
class Share:
    """How often something happened, with the share to compare it with."""

    label: str
    count: float
    games: int
    fair: float = 0

    @property
    def value(self) -> float:
        return self.count / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.count, self.games)

    @property
    def plot(self) -> str:
        return interval_plot(self.value, *self.interval, self.fair, 1)


class BalanceFigures:
    """Of the games that a report has played so far, of which there must be at least one."""

    def __init__(self, report: BalanceReport) -> None:
        self.report, self.game = report, get_game(report.edition.game)
        stored = list(report.games.values_list("outcome", flat=True))
        series = arena.Series(*series_arguments(report))
        self.figures = arena.report(series, msgspec.convert(stored, list[arena.Outcome]))

    def wins(self) -> Iterator[tuple[str, list[Share]]]:
        """Win shares under headings. A solo game has Mio's ranks in their place."""
        figures, games = self.figures, self.figures["games"]
        if self.report.seats == 1:
            ranks = [Share(row["name"], row["share"] * games, games) for row in figures["titles"]]
            yield "Ranks reached", ranks
            return
        if self.report.barred:
            label = f"The bot without “{self.report.barred}”"
            yield "Wins of the barred bot", [self._wins(label, figures["bots"][0])]
        if characters := [row for row in figures["characters"] if row["games"]]:
            names = _labels(self.game.characters)
            yield "Wins by character", [self._wins(names[row["name"]], row) for row in characters]
        positions = figures["positions"]
        yield (
            "Wins by turn order",
            [self._wins(f"Position {row['name']}", row) for row in positions],
        )

    def points(self) -> list[JSON]:
        names, rows = _labels(self.game.categories), self.figures["categories"]
        means = [0, *(row[key] or 0 for row in rows for key in ("mean", "winners_mean"))]
        return [
            row
            | {
                "label": names[row["name"]],
                "plot": bar_plot(row["mean"], row["winners_mean"], min(means), max(means)),
            }
            for row in rows
        ]

    def choices(self) -> list[tuple[str, list[Share]]]:
        """Under headings, the share of games in which each card was held or each choice made."""
        groups = [*self._traits().items(), *self._moves().items()]
        return [(name, sorted(rows, key=lambda row: -row.value)) for name, rows in groups]

    def always_taken(self) -> list[tuple[str, list[str]]]:
        return self._taken_between(ALWAYS, 1)

    def never_taken(self) -> list[tuple[str, list[str]]]:
        return self._taken_between(0, NEVER)

    def _wins(self, label: str, row: JSON) -> Share:
        return Share(label, row["win_share"] * row["games"], row["games"], 1 / self.report.seats)

    def _traits(self) -> dict[str, list[Share]]:
        """A character's card is counted over that character's games alone."""
        rows = {row["name"]: row for row in self.figures["traits"]}
        games_as = {row["name"]: row["games"] for row in self.figures["characters"]}
        names, games = _labels(self.game.characters), self.figures["games"]
        groups = defaultdict(list)
        for trait in self.game.traits:
            row = rows[trait.id]
            if trait.character is None:
                groups[trait.group].append(Share(trait.label, row["game_share"] * games, games))
            elif played := games_as[trait.character]:
                heading = f"{trait.group}: {names[trait.character]}"
                groups[heading].append(Share(trait.label, row["games"], played))
        return groups

    def _moves(self) -> dict[str, list[Share]]:
        groups, games = defaultdict(list), self.figures["games"]
        headings = _labels(self.game.notable_moves)
        for row in self.figures["subjects"]:
            kind, _, subject = row["name"].partition(" ")
            if kind in headings:
                label = subject.replace("-", " ").replace("_", " ").capitalize()
                groups[headings[kind]].append(Share(label, row["game_share"] * games, games))
        return groups

    def _taken_between(self, least: float, most: float) -> list[tuple[str, list[str]]]:
        groups = [
            (name, [row.label for row in rows if least <= row.value <= most])
            for name, rows in self.choices()
        ]
        return [(name, labels) for name, labels in groups if labels]


def _labels(things: Sequence[Named]) -> dict[str, str]:
    return {each.id: each.label for each in things}
