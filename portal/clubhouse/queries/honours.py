"""What a finished season or tournament is remembered by. It follows any later correction."""

from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet, Sum

from portal.accounts.models import Player
from portal.competitions.formats.league_promotion import PROMOTED, RELEGATED
from portal.competitions.models import Attempt, Competition, Entry
from portal.competitions.queries.rankings import rankings
from portal.competitions.queries.trophies import podium, winners
from portal.ratings.models import RatingChange
from portal.records.models import Placing, Record


@dataclass(frozen=True, slots=True)
class Feat:
    """A best figure, with everyone who reached it."""

    players: list[Player]
    value: int
    unit: str
    record: Record | None = None


@dataclass(frozen=True, slots=True)
class Honours:
    podium: list[Entry] = field(default_factory=list)
    division_winners: list[tuple[str, Player]] = field(default_factory=list)
    """Those of the divisions below the first, each after its division's name."""
    promoted: list[Player] = field(default_factory=list)
    relegated: list[Player] = field(default_factory=list)
    best_score: Feat | None = None
    biggest_climb: Feat | None = None
    entrants: int = 0
    games: int = 0

    @property
    def champion(self) -> Player | None:
        return next((entry.player for entry in self.podium if entry.rank == 1), None)


def honours_of(season: Competition) -> Honours:
    """Empty until the competition has finished."""
    if season.status != Competition.Status.FINISHED:
        return Honours()
    rows = [row for table in rankings(season) for row in table.rows]
    lower = winners().filter(competition=season, division__gt=1, rank=1).select_related("player")
    attempts = Attempt.objects.filter(deal__competition=season, deal__is_closed=True)
    records = Record.objects.of_club(season.club).filter(
        Q(pk__in=season.fixtures.values("record")) | Q(pk__in=attempts.values("match__record"))
    )
    return Honours(
        podium=podium(season),
        division_winners=[
            (season.division_name(entry.division or 1), entry.player)
            for entry in lower.order_by("division")
        ],
        promoted=[row.entry.player for row in rows if row.zone == PROMOTED],
        relegated=[row.entry.player for row in rows if row.zone == RELEGATED],
        best_score=_best_score(records),
        biggest_climb=_rating_climb(season, records) or _place_climb(season),
        entrants=len(rows),
        games=records.count(),
    )


def _best_score(records: QuerySet[Record]) -> Feat | None:
    scored = Placing.objects.filter(record__in=records, left=False).exclude(score=None)
    best = scored.select_related("record").order_by("-score", "record__played_at").first()
    if best is None or best.score is None:
        return None
    holders = Player.objects.filter(pk__in=scored.filter(score=best.score).values("player"))
    return Feat(list(holders.order_by("name")), best.score, "point", best.record)


def _rating_climb(season: Competition, records: QuerySet[Record]) -> Feat | None:
    """The most points gained on the club's rating list, in this competition's games."""
    changes = RatingChange.objects.filter(record__in=records, list__club=season.club)
    gains = changes.values_list("player").annotate(total=Sum(F("after") - F("before")))
    return _greatest({player: round(gain) for player, gain in gains}, "rating point")


def _place_climb(season: Competition) -> Feat | None:
    """Without ratings: the most places gained on last season, or else on the seeding."""
    previous = season.previous_season()
    now = _order(season, "division", "rank")
    before = _order(previous, "division", "rank") if previous else _order(season, "seed")
    # Newcomers and leavers are left out, so that nobody climbs because others have gone.
    stayed = set(now) & set(before)
    was = {player: n for n, player in enumerate(p for p in before if p in stayed)}
    gains = {player: was[player] - n for n, player in enumerate(p for p in now if p in stayed)}
    return _greatest(gains, "place")


def _order(season: Competition, *fields: str) -> list[int]:
    ranked = season.entries.active().exclude(rank=None)
    return list(ranked.order_by(*fields, "pk").values_list("player", flat=True))


def _greatest(gains: dict[int, int], unit: str) -> Feat | None:
    most = max(gains.values(), default=0)
    climbers = Player.objects.filter(pk__in=[pk for pk, gain in gains.items() if gain == most])
    return Feat(list(climbers.order_by("name")), most, unit) if most > 0 else None
