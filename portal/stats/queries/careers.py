"""One player's statistics, limited to the games that the viewer may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from engine import Named
from games import AnyGame, all_games
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.ratings.queries.standings import Standing, standings
from portal.review.queries.progress import PointsLost, points_lost
from portal.stats.arithmetic import Counts, Figures, Meetings, summed
from portal.stats.models import Appearance, Career, Rivalry, Scope, ScopedQuerySet, Slice
from portal.stats.queries.characters import PickStats, character_stats
from portal.stats.queries.history import HistoryRow, history_rows
from portal.stats.queries.selection import COMPANIES, Selection
from portal.stats.queries.trophies import Trophy, trophies

BEST_SCORES = 5
RECENT = 10
RIVALS = 8


@dataclass(frozen=True, slots=True)
class Places:
    """A player's results at tables of one size."""

    seats: int
    figures: Figures
    places: list[int]
    """The number of first places, second places and so on."""


@dataclass(frozen=True, slots=True)
class Points:
    """Mean points in one score category: the player's own, and everybody's (the field's)."""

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
    """The statistics on a player's profile, for one game and one choice of filters."""

    def __init__(
        self, player: Player, viewer: Player | None, selection: Selection, rating_list: str = ""
    ) -> None:
        self._rating_list = rating_list
        self.player, self.viewer, self.selection = player, viewer, selection
        self.game = selection.game
        self._conditions = Q(player=player, game=self.game.name) & selection.edition_filter()
        if selection.seats:
            self._conditions &= Q(seats=selection.seats)

    @cached_property
    def _rows(self) -> list[tuple[str, int, str]]:
        """The player's `Career` tallies, as (edition, seats, packed counters)."""
        careers = self._visible(Career).filter(self._conditions)
        return list(careers.values_list("edition", "seats", "counts"))

    @cached_property
    def _counts(self) -> Counts:
        return summed(counts for _, _, counts in self._rows)

    @property
    def figures(self) -> Figures:
        return Figures.under(self._counts, "all")

    @property
    def games_left(self) -> int:
        """The number of games that the player resigned or otherwise did not finish."""
        return self._counts.get("left", [0])[0]

    @cached_property
    def ratings(self) -> list[Standing]:
        return standings(self.player, self.game.name, self.viewer)

    @property
    def standing(self) -> Standing | None:
        """The rating on the requested list, or else on the player's first.

        Only this one is shown with its rank and history, since a player may be on many lists.
        """
        asked = [each for each in self.ratings if each.rating.list.slug == self._rating_list]
        return next(iter(asked or self.ratings), None)

    def trophies(self) -> list[Trophy]:
        return trophies(self.player, self.game, self.viewer)

    def places(self) -> list[Places]:
        rows = []
        for seats in sorted({seats for _, seats, _ in self._rows if seats > 1}):
            counts = summed(text for _, each, text in self._rows if each == seats)
            places = [counts.get(f"place:{n + 1}", [0])[0] for n in range(seats)]
            rows.append(Places(seats, Figures.under(counts, "all"), places))
        return rows

    def characters(self) -> list[PickStats]:
        rows = character_stats(self.game.characters, self._counts)
        return [row for row in rows if row.figures.games]

    def points(self) -> list[Points]:
        """Compare the player's mean points in each category with everybody's.

        Everybody's mean is weighted to match the player's mix of editions and table sizes. If
        any of those has a field, the others are left out of the player's mean too.
        """
        weights: Counter[tuple[str, int]] = Counter()
        for edition, seats, text in self._rows:
            weights[edition, seats] += summed([text]).get("detailed", [0])[0]
        if not weights.total():
            return []
        fields = {kind: counts for kind, counts in self._field_counts().items() if weights[kind]}
        compared = [text for edition, seats, text in self._rows if (edition, seats) in fields]
        own = summed(compared) if fields else self._counts
        weight = sum(weights[kind] for kind in fields)
        return [
            Points(
                category,
                _mean(own, category),
                sum(weights[kind] * _mean(fields[kind], category) for kind in fields) / weight
                if weight
                else None,
            )
            for category in self.game.categories
        ]

    def points_lost(self) -> PointsLost:
        """What the player's choices cost, in the reviewed games that the filters leave."""
        only = self.selection.edition_filter()
        if self.selection.seats:
            only &= Q(seat_count=self.selection.seats)
        if self.selection.club:
            only &= Q(club=self.selection.club)
        return points_lost(self.player, self.viewer, self.game, only)

    def best_scores(self) -> list[HistoryRow]:
        scored = self._appearances().exclude(score=None)
        return history_rows(scored.order_by("-score", "record_id", "seat")[:BEST_SCORES])

    def recent(self) -> list[HistoryRow]:
        return history_rows(
            self._appearances().order_by("-played_at", "-record_id", "seat")[:RECENT]
        )

    def rivals(self) -> list[Rival]:
        """Return the most frequent opponents. The seats and edition filters do not apply."""
        me = self.player.pk
        rows = self._visible(Rivalry).filter(game=self.game.name)
        pairs = rows.filter(Q(first=me) | Q(second=me)).values_list("first", "second")
        most = pairs.annotate(met=Sum("games")).order_by("-met", "first_id", "second_id")[:RIVALS]
        ids = [first + second - me for first, second, _ in most]
        players = Player.objects.select_related("user").in_bulk(ids)
        met = _meetings(rows, me, ids)
        return [Rival(players[pk], met[self.game.name, pk]) for pk in ids if pk in players]

    def _appearances(self) -> QuerySet[Appearance]:
        return self._visible(Appearance).filter(self._conditions)

    def _visible(self, model: type[Appearance | Career | Rivalry]) -> ScopedQuerySet:
        rows: ScopedQuerySet = model.objects.visible_to(self.viewer, self.player)
        return rows.counted_for(self.selection.club, self.player)

    def _field_counts(self) -> dict[tuple[str, int], Counts]:
        """Return everybody's counters, by edition and number of seats.

        A kind of table that only this player has played is left out, as it has no field.
        """
        companies = COMPANIES["true" if self.player.is_bot else "false"]
        slices = Slice.objects.filter(
            game=self.game.name, period="", club=self.selection.club, company__in=companies
        )
        texts = defaultdict(list)
        for edition, seats, text in slices.values_list("edition", "seats", "counts"):
            texts[edition, seats].append(text)
        fields = {kind: summed(each) for kind, each in texts.items()}
        own = self._games_in_the_field()
        return {
            kind: counts
            for kind, counts in fields.items()
            if counts.get("detailed", [0])[0] > own[kind]
        }

    def _games_in_the_field(self) -> Counter[tuple[str, int]]:
        """Count the player's own share of `_field_counts`, whoever the viewer is."""
        careers = Career.objects.filter(self._conditions, private=False)
        careers = careers.counted_for(self.selection.club)
        if not self.selection.club:
            careers = careers.exclude(club__in=Club.objects.filter(private=True))
        own: Counter[tuple[str, int]] = Counter()
        for edition, seats, text in careers.values_list("edition", "seats", "counts"):
            own[edition, seats] += summed([text]).get("detailed", [0])[0]
        return own


def games_played(
    player: Player, viewer: Player | None, club: Club | None = None
) -> list[tuple[AnyGame, int]]:
    """Return every game with the number of times the player has played it, most played first."""
    careers = (
        Career.objects.visible_to(viewer, player).counted_for(club, player).filter(player=player)
    )
    played = dict(careers.values_list("game").annotate(Sum("games")))
    return sorted(((game, played.get(game.name, 0)) for game in all_games()), key=lambda p: -p[1])


def clubs_played_in(player: Player, viewer: Player | None) -> QuerySet[Club]:
    """Return the visible clubs in which the player has games that count only for the club."""
    careers = Career.objects.filter(player=player, scope=Scope.CLUB)
    clubs: QuerySet[Club] = Club.objects.visible_to(viewer).filter(pk__in=careers.values("club"))
    return clubs.order_by("name")


def head_to_head(
    player: Player, rival: Player, viewer: Player | None, club: Club | None = None
) -> list[HeadToHead]:
    """Return the player's record against the rival in each game."""
    rows = Rivalry.objects.visible_to(viewer, player, rival).counted_for(club, player, rival)
    met = _meetings(rows, player.pk, [rival.pk])
    return [HeadToHead(game, met.get((game.name, rival.pk), Meetings())) for game in all_games()]


def _meetings(
    rows: QuerySet[Rivalry], own: int, rivals: list[int]
) -> dict[tuple[str, int], Meetings]:
    """Add up the head-to-head records of player `own`, keyed by (game, rival's id)."""
    texts = defaultdict(list)
    rows = rows.filter(Q(first=own, second__in=rivals) | Q(second=own, first__in=rivals))
    for game, first, second, text in rows.values_list("game", "first", "second", "counts"):
        texts[game, first + second - own].append(text)
    met = {key: Meetings(*summed(each)["all"]) for key, each in texts.items()}
    return {key: each if own < key[1] else each.mirrored() for key, each in met.items()}


def _mean(counts: Counts, category: Named) -> float:
    return counts.get(f"category:{category.id}", [0])[0] / counts["detailed"][0]
