"""The ladder: players challenge those above them, whenever they like."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max
from django.utils import timezone

from portal.competitions import log_lines
from portal.competitions.algorithms.scoring import RoundResults
from portal.competitions.durations import MINUTE, NO_TIME, YEAR, in_words
from portal.competitions.formats import ladder_challenges, ladder_rungs
from portal.competitions.formats.base import MOST_ENTRANTS, Format
from portal.competitions.formats.settings import Range, Setting
from portal.competitions.forms.fields import LengthField, MomentField, integer_field
from portal.competitions.models import Entry, Fixture, LadderEvent, Side
from portal.competitions.queries.rankings import Row
from portal.competitions.services.steps import backlog, finishing
from portal.competitions.services.steps.batches import Batch
from portal.core.exceptions import Conflict


class Ladder(Format):
    label = title = "Ladder"
    noun = "ladder"
    summary = "Players challenge those above them, whenever they like. It need never end."
    template = "competitions/formats/ladder.html"
    settings = {
        "reach": Setting(
            integer_field("Reach", "How many rungs up a player may challenge."),
            Range("The reach", 1, MOST_ENTRANTS),
            can_change_while_running=True,
        ),
        "open_challenges": Setting(
            integer_field("Open challenges for each player", "Made or received, until finished."),
            Range("The limit on open challenges", 1, 20),
            can_change_while_running=True,
        ),
        "drop_rungs": Setting(
            integer_field("Rungs dropped", "For ignoring a challenge, or being idle."),
            Range("The drop", 0, MOST_ENTRANTS),
            can_change_while_running=True,
        ),
        "answer_within": Setting(
            LengthField(label="Time to accept a challenge"),
            Range("The time to accept a challenge", MINUTE, YEAR),
            "Timing",
            can_change_while_running=True,
        ),
        "rematch_after": Setting(
            LengthField(label="Wait before a rematch"),
            Range("The wait before a rematch", NO_TIME, YEAR),
            "Timing",
            can_change_while_running=True,
        ),
        "idle_after": Setting(
            LengthField(label="Idleness before a drop", help_text="With 0, nobody drops."),
            Range("The idleness allowed", NO_TIME, YEAR),
            "Timing",
            can_change_while_running=True,
        ),
        "ends_at": Setting(
            MomentField(label="End", required=False, help_text="Leave it empty to run on."),
            section="Timing",
            can_change_while_running=True,
        ),
    }
    fewest_entrants = 0
    starts_when_created = has_challenges = True
    has_points = False

    def outline(self, entrants: int) -> str:
        return f"Each game may take up to {in_words(self.competition.round_length)}."

    # Entries

    def takes_entries(self) -> bool:
        ladder = self.competition
        return ladder.is_open or (ladder.is_running and not ladder.is_closing)

    def on_start(self, seeded: Sequence[Entry]) -> None:
        ladder_rungs.join(self.competition, seeded)

    def before_late_entry(self, entry: Entry, division: int | None) -> None:
        if self.competition.is_closing:
            raise Conflict("The ladder has closed.", "not_open")

    def on_admitted(self, entries: Sequence[Entry]) -> None:
        ladder_rungs.join(self.competition, entries)

    def on_withdrawn(self, entry: Entry) -> None:
        ladder = self.competition
        for fixture in ladder.fixtures.filter(sides__entry=entry, status=Fixture.Status.PROPOSED):
            ladder_challenges.leave(ladder, fixture, [entry])
        ladder_rungs.add_event(ladder, LadderEvent.Kind.LEAVE, [entry])

    # Play

    def play(self, batch: Batch) -> None:
        ladder = self.competition
        backlog.start_planned(ladder, batch)
        ladder_rungs.replay_events(ladder)
        if not ladder.is_closing:
            self._drop_the_idle()
            return
        ladder_challenges.call_off_unanswered(ladder)
        if not ladder.fixtures.pending().exists():
            finishing.finish(ladder)

    def due_times(self) -> list[datetime | None]:
        if self.competition.is_closing:
            return []
        return [self.competition.ends_at, *self._idle_deadlines().values()]

    def settle_overdue(self, fixture: Fixture) -> None:
        if fixture.status == Fixture.Status.PROPOSED:
            ladder_challenges.lapse(self.competition, fixture)
        else:
            super().settle_overdue(fixture)

    def on_result(self, fixture: Fixture, *, corrected: bool) -> None:
        if corrected:  # It has its event already, and the replay reads the new result.
            return
        self.competition.ladder_events.create(kind=LadderEvent.Kind.RESULT, fixture=fixture)
        came = [s.entry_id for s in fixture.sides.all() if s.forfeit != Side.Forfeit.NO_SHOW]
        self.competition.entries.filter(pk__in=came).update(active_at=timezone.now())

    def on_results_collected(self) -> None:
        ladder_rungs.replay_events(self.competition)

    def on_time_lost(self, lost: timedelta) -> None:
        """The lost time does not count as idleness."""
        now, entries = timezone.now(), self.competition.entries.active()
        back = self._holiday_ends()
        for entry in entries:
            # A holiday that is still on may yet be cut short, so only a past one is counted from.
            if (end := back[entry.pk]) and end <= now:
                entry.active_at = max(entry.active_at, end)
            entry.active_at = min(entry.active_at + lost, now)
        Entry.objects.bulk_update(entries, ["active_at"])

    def on_cancelled(self) -> None:
        ladder_challenges.call_off_unanswered(self.competition)

    def on_reopened(self) -> None:
        """It stays closed to challenges, and keeps its rungs."""

    def _drop_the_idle(self) -> None:
        now = timezone.now()
        idle = [entry for entry, due in self._idle_deadlines().items() if due <= now]
        ladder_rungs.drop_down(self.competition, idle, log_lines.IDLING())
        self.competition.entries.filter(pk__in=[entry.pk for entry in idle]).update(active_at=now)

    def _idle_deadlines(self) -> dict[Entry, datetime]:
        """When each player without a game would drop. The leader has nobody to challenge."""
        ladder = self.competition
        if not ladder.idle_after:
            return {}
        busy = Side.objects.filter(fixture__in=ladder.fixtures.pending()).values("entry")
        back = self._holiday_ends()
        return {
            entry: max(entry.active_at, back[entry.pk] or entry.active_at) + ladder.idle_after
            for entry in ladder.entries.active().filter(rank__gt=1).exclude(pk__in=busy)
        }

    def _holiday_ends(self) -> dict[int, datetime | None]:
        """Maps each active entry's id to the end of its player's latest holiday."""
        entries = self.competition.entries.active().annotate(back=Max("player__holidays__end"))
        return dict(entries.values_list("pk", "back"))

    # Ranking and pages

    def rank(self, entries: list[Entry], rounds: list[RoundResults]) -> list[Row]:
        on_a_rung = [row for row in super().rank(entries, rounds) if row.entry.rank]
        return sorted(on_a_rung, key=lambda row: row.entry.rank or 0)

    def store_ranks(self, *, was_finished: bool) -> None:
        ladder_rungs.replay_events(self.competition)

    def overview_context(self, entry: Entry | None) -> dict[str, Any]:
        ladder = self.competition
        if not ladder.is_running:
            return {}
        context: dict[str, Any] = {"away": ladder_rungs.on_holiday(ladder)}
        if entry and entry.rank:
            context["why_not"] = ladder_challenges.why_not_challenging(ladder, entry)
            context["targets"] = ladder_challenges.obstacles(ladder, entry)
        return context
