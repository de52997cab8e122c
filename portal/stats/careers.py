"""One player's figures, as far as a viewer may see them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from engine import Named
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.ratings.standing import Standing, standings
from portal.stats.characters import Line, character_lines
from portal.stats.counts import Counts, Figures, Meetings, summed
from portal.stats.filters import COMPANIES, Selection
from portal.stats.history import Outing, outings
from portal.stats.models import Appearance, Career, Rivalry, Slice
from portal.stats.trophies import Trophy, trophies

BEST_SCORES = 5
RECENT = 10
RIVALS = 8


@dataclass(frozen=True, slots=True)
class Places:
    seats: int
    figures: Figures
    places: list[int]
    """How many firsts, seconds and so on."""


@dataclass(frozen=True, slots=True)
class Points:
    """Mean points in a category."""

    category: Named
    own: float
    field: float | None

    @property
    def lead(self) -> float | None:
        return None if self.field is None else self.own - self.field


@dataclass(frozen=True, slots=True)
class Rival:
    player: Player
    meetings: Meetings


class HeadToHead(NamedTuple):
    game: AnyGame
    meetings: Meetings


class Profile:
    def __init__(
        self, player: Player, viewer: Player | None, selection: Selection, rating_list: str = ""
    ) -> None:
        self._rating_list = rating_list
        self.player, self.viewer, self.selection = player, viewer, selection
        self.game = selection.game
        self._wanted = Q(player=player, game=self.game.name) & selection.of_edition()
        if selection.seats:
            self._wanted &= Q(seats=selection.seats)

    @cached_property
    def _rows(self) -> list[tuple[str, int, str]]:
        careers = Career.objects.visible_to(self.viewer, self.player).filter(self._wanted)
        return list(careers.values_list("edition", "seats", "counts"))

    @cached_property
    def _counts(self) -> Counts:
        return summed(counts for _, _, counts in self._rows)

    @property
    def figures(self) -> Figures:
        return Figures.under(self._counts, "all")

    @property
    def games_left(self) -> int:
        return self._counts.get("left", [0])[0]

    @cached_property
    def ratings(self) -> list[Standing]:
        return standings(self.player, self.game.name, self.viewer)

    @property
    def standing(self) -> Standing | None:
        """On the list that was asked for, or else their first. A player may be on very many."""
        asked = [each for each in self.ratings if each.rating.list.slug == self._rating_list]
        return next(iter(asked or self.ratings), None)

    def trophies(self) -> list[Trophy]:
        return trophies(self.player, self.game, self.viewer)

    def places(self) -> list[Places]:
        lines = []
        for seats in sorted({seats for _, seats, _ in self._rows if seats > 1}):
            counts = summed(text for _, each, text in self._rows if each == seats)
            places = [counts.get(f"place:{n + 1}", [0])[0] for n in range(seats)]
            lines.append(Places(seats, Figures.under(counts, "all"), places))
        return lines

    def characters(self) -> list[Line]:
        lines = character_lines(self.game.characters, self._counts)
        return [line for line in lines if line.figures.games]

    def points(self) -> list[Points]:
        """The field is weighted to the player's own mix of editions and seat counts."""
        weights: Counter[tuple[str, int]] = Counter()
        for edition, seats, text in self._rows:
            weights[edition, seats] += summed([text]).get("detailed", [0])[0]
        if not weights.total():
            return []
        fields = [
            (weights[kind], counts) for kind, counts in self._fields().items() if weights[kind]
        ]
        weight = sum(each for each, _ in fields)
        return [
            Points(
                category,
                _mean(self._counts, category),
                sum(n * _mean(counts, category) for n, counts in fields) / weight
                if weight
                else None,
            )
            for category in self.game.categories
        ]

    def best_scores(self) -> list[Outing]:
        scored = self._appearances().exclude(score=None)
        return outings(scored.order_by("-score", "record_id", "seat")[:BEST_SCORES])

    def recent(self) -> list[Outing]:
        return outings(self._appearances().order_by("-played_at", "-record_id", "seat")[:RECENT])

    def rivals(self) -> list[Rival]:
        """Those met most often, at any number of seats and in any edition."""
        me = self.player.pk
        rows = Rivalry.objects.visible_to(self.viewer, self.player).filter(game=self.game.name)
        pairs = rows.filter(Q(first=me) | Q(second=me)).values_list("first", "second")
        most = pairs.annotate(met=Sum("games")).order_by("-met", "first_id", "second_id")[:RIVALS]
        ids = [first + second - me for first, second, _ in most]
        players = Player.objects.select_related("user").in_bulk(ids)
        met = _meetings(rows, me, ids)
        return [Rival(players[pk], met[self.game.name, pk]) for pk in ids if pk in players]

    def _appearances(self) -> QuerySet[Appearance]:
        rows = Appearance.objects.visible_to(self.viewer, self.player).filter(self._wanted)
        found: QuerySet[Appearance] = rows
        return found

    def _fields(self) -> dict[tuple[str, int], Counts]:
        companies = COMPANIES["true" if self.player.is_bot else "false"]
        slices = Slice.objects.filter(
            game=self.game.name, period="", club=None, company__in=companies
        )
        texts = defaultdict(list)
        for edition, seats, text in slices.values_list("edition", "seats", "counts"):
            texts[edition, seats].append(text)
        fields = {kind: summed(each) for kind, each in texts.items()}
        return {kind: counts for kind, counts in fields.items() if "detailed" in counts}


def games_played(player: Player, viewer: Player | None) -> list[tuple[AnyGame, int]]:
    """Every game and how often they have played it, the most played first."""
    careers = Career.objects.visible_to(viewer, player).filter(player=player)
    played = dict(careers.values_list("game").annotate(Sum("games")))
    return sorted(((game, played.get(game.name, 0)) for game in all_games()), key=lambda p: -p[1])


def head_to_head(player: Player, rival: Player, viewer: Player | None) -> list[HeadToHead]:
    rows = Rivalry.objects.visible_to(viewer, player, rival)
    met = _meetings(rows, player.pk, [rival.pk])
    return [HeadToHead(game, met.get((game.name, rival.pk), Meetings())) for game in all_games()]


def _meetings(
    rows: QuerySet[Rivalry], own: int, rivals: list[int]
) -> dict[tuple[str, int], Meetings]:
    """By game and rival, from the side of `own`."""
    texts = defaultdict(list)
    rows = rows.filter(Q(first=own, second__in=rivals) | Q(second=own, first__in=rivals))
    for game, first, second, text in rows.values_list("game", "first", "second", "counts"):
        texts[game, first + second - own].append(text)
    met = {key: Meetings(*summed(each)["all"]) for key, each in texts.items()}
    return {key: each if own < key[1] else each.mirrored() for key, each in met.items()}


def _mean(counts: Counts, category: Named) -> float:
    return counts.get(f"category:{category.id}", [0])[0] / counts["detailed"][0]
