"""Reads the deals of duplicate competitions. Only a closed deal has results."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from portal.accounts.models import Player
from portal.competitions.algorithms.matchpoints import Award, award
from portal.competitions.models import Attempt, Competition, Deal, Entry
from portal.matches.models import Match
from portal.records.models import Placing, Record


@dataclass(frozen=True, slots=True)
class DealResult:
    """One line of a closed deal's results."""

    player: Player
    award: Award
    has_begun: bool
    record: Record | None
    """Also for a game that was voided, and so earned nothing."""

    @property
    def score(self) -> int | None:
        """The game's score, even if it does not count."""
        return self.record.placings.all()[0].score if self.record else None

    @property
    def progress(self) -> list[int]:
        """The score after each round."""
        return list(self.record.placings.all()[0].progress) if self.record else []


def awards_by_deal(competition: Competition) -> dict[int, dict[int, Award]]:
    """Maps each closed deal's number, in order, to what it earned each entry's id."""
    scores: defaultdict[int, dict[int, int | None]] = defaultdict(dict)
    attempts: Any = Attempt.objects.scored().filter(deal__competition=competition)
    for number, entry, score in attempts.values_list("deal__number", "entry", "score"):
        scores[number][entry] = score
    numbers = competition.deals.closed().values_list("number", flat=True)
    return {number: award(scores[number]) for number in numbers}


def results_of(deal: Deal) -> list[DealResult]:
    """The results, best first, with those who have no score last. Empty until the deal closes."""
    scored: Any = Attempt.objects.scored().filter(deal=deal).order_by("entry__seed")
    attempts = list(
        scored.select_related("entry__player__user", "match__record")
        .defer("match__snapshot", "match__checkpoint")
        .prefetch_related("match__record__placings")
    )
    awards = award({each.pk: each.score for each in attempts})
    results = [
        DealResult(
            each.entry.player,
            awards[each.pk],
            has_begun=each.match is not None,
            record=each.match and each.match.record,
        )
        for each in attempts
    ]
    return sorted(results, key=lambda each: each.award.place or len(results) + 1)


def pars(competition: Competition) -> dict[int, Placing]:
    """Maps each closed deal's number to the result of its par game, if the bot has finished it."""
    deals = competition.deals.closed().filter(par__record__voided=False)
    numbers = dict(deals.values_list("par__record", "number"))
    placings = Placing.objects.filter(record__in=numbers).select_related("record", "player")
    return {numbers[each.record_id]: each for each in placings}


def own_matches(competition: Competition, player: Player | None) -> dict[int, Match]:
    """Maps the number of each deal that the player has begun to their match."""
    attempts = Attempt.objects.filter(entry__competition=competition, entry__player=player)
    rows = attempts.select_related("deal", "match__record")
    rows = rows.defer("match__snapshot", "match__checkpoint")
    return {each.deal.number: each.match for each in rows if each.match}


def owing(deal: Deal) -> QuerySet[Entry]:
    """The entrants who have yet to begin or finish their game."""
    ended = [Match.Status.FINISHED, Match.Status.ABORTED]
    done = deal.attempts.filter(match__status__in=ended).values("entry")
    found: QuerySet[Entry] = deal.competition.entries.active().exclude(pk__in=done).in_order()
    return found


def deals_to_begin(player: Player) -> QuerySet[Deal]:
    """The open deals of the player's competitions at which they have made no attempt."""
    entered = player.entries.active().filter(competition__status=Competition.Status.RUNNING)
    deals = Deal.objects.open().filter(competition__in=entered.values("competition"))
    found: QuerySet[Deal] = deals.exclude(attempts__entry__player=player)
    return found


def contested_attempts() -> QuerySet[Attempt]:
    """The attempts that have a score, on a deal where some rival has one too."""
    scored: Any = Attempt.objects.scored()
    finished = scored.filter(score__isnull=False)
    rivals = finished.filter(deal=OuterRef("deal")).exclude(pk=OuterRef("pk"))
    found: QuerySet[Attempt] = finished.filter(Exists(rivals))
    return found


def deal_of(record: Record) -> Deal | None:
    """The deal at which this record is an attempt or the par game."""
    if record.club_id is None or record.hidden_until is None:
        return None
    deals = Deal.objects.select_related("competition")
    return deals.filter(attempts__match__record=record).first() or (
        deals.filter(par__record=record).first()
    )
