"""The base class of the formats that are played round by round."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from django.db.models import Count, Q
from django.utils import timezone

from portal.competitions import log_lines, notices
from portal.competitions.durations import DAY, HOUR, MINUTE, in_words
from portal.competitions.formats.base import Format
from portal.competitions.models import Competition, Entry, Fixture, Round, Side
from portal.competitions.services.steps import announcements, backlog, finishing
from portal.competitions.services.steps.announcements import log, notify
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.fixtures import start_fixture

MOST_GAMES = 4000
ROUNDS_MISSED = 2
"""Someone who stays away from this many rounds running is no longer paired."""


class RoundsFormat(Format):
    """Announces, starts and ends each round that `plan` stores, and finishes after the last."""

    has_rounds = True
    way_to_shrink: ClassVar[str] = "fewer rounds"
    """What to advise an organiser whose competition would have too many games."""

    @abstractmethod
    def plan(self, batch: Batch) -> None:
        """Store the rounds that are missing and can be paired by now."""

    def game_count(self, players: int) -> int:
        """The games that a group of this size plays. Needed only if it can near `MOST_GAMES`."""
        return 0

    def why_too_large(self, groups: Sequence[int]) -> str:
        games = sum(self.game_count(players) for players in groups if players > 1)
        if games <= MOST_GAMES:
            return ""
        return (
            f"{sum(groups)} entrants would play {games:,} games, and the limit is {MOST_GAMES:,}."
            f" Choose {self.way_to_shrink}."
        )

    def longest_time(self, rounds: int) -> str:
        """The sentence of an outline that says how long so many rounds can take."""
        competition = self.competition
        length = rounds * competition.round_length + (rounds - 1) * competition.round_break
        unit = DAY if length > 3 * DAY else HOUR if length > 3 * HOUR else MINUTE
        return f"That takes at most {in_words(math.ceil(length / unit) * unit)}."

    def has_more_rounds(self, last: Round) -> bool:
        return self.competition.current_round() is not None

    def play(self, batch: Batch) -> None:
        competition = self.competition
        while True:
            self.plan(batch)
            if batch.has_more:
                return
            round = competition.current_round()
            if round is None:
                finishing.finish(competition)
                return
            if not _begin(competition, round, batch):
                return
            backlog.start_planned(competition, batch)
            if round.fixtures.pending().exists():
                return
            round.finished = True
            round.save()
            if self.has_more_rounds(round):
                _drop_absentees(competition, round)
                heading = f"standings after {str(round).lower()}"
                announcements.announce_standings(competition, heading)


def _begin(competition: Competition, round: Round, batch: Batch) -> bool:
    """Announce the round, and start it once the break before it is over. True if it has started."""
    now = timezone.now()
    if round.starts_at is None:
        if not batch.take(Cost.ANNOUNCE * competition.entries.active().count()):
            return False
        round.starts_at = now + competition.round_break if round.number > 1 else now
        round.save()
        announcements.announce_pairings(competition, round)
    if round.starts_at <= now and not round.started:
        round.started = True
        round.save()
        byes = Side.objects.filter(fixture__round=round, fixture__status=Fixture.Status.BYE)
        for side in byes.exclude(entry__status=Entry.Status.ENTERED):
            start_fixture(competition, side.fixture)
    return round.started


def _drop_absentees(competition: Competition, ended: Round) -> None:
    """Withdraw those who came to no game in this round, nor in the last in which they had any."""
    results = Side.objects.filter(fixture__status=Fixture.Status.FINISHED)
    no_show = Q(forfeit=Side.Forfeit.NO_SHOW)
    absent = results.filter(no_show, fixture__round=ended).values("entry")
    for entry in competition.entries.active().filter(pk__in=absent).in_order():
        by_round = results.filter(entry=entry).values("fixture__round__number")
        attended = by_round.annotate(games=Count("pk", filter=~no_show))
        latest = attended.order_by("-fixture__round__number")[:ROUNDS_MISSED]
        if [each["games"] for each in latest] == [0] * ROUNDS_MISSED:
            entry.status, entry.dropped = Entry.Status.WITHDRAWN, True
            entry.save()
            log(competition, log_lines.DROPPED(player=entry.player))
            notify(competition, [entry.player], notices.DROPPED)
