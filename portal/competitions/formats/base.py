"""The base class of every format: all that the rest of the portal may ask of one."""

# ruff: noqa: B027 (the empty methods are optional hooks)

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.db.models import QuerySet

from engine.game import FIRST_SEAT_STARTS, Option
from portal.competitions.algorithms.buchholz import Unplayed
from portal.competitions.algorithms.scoring import DEFAULT_POINTS, RoundResults
from portal.competitions.algorithms.standings import Tiebreak, standings
from portal.competitions.durations import DAY, HOUR
from portal.competitions.formats.settings import Range, Setting, points_faults
from portal.competitions.models import Competition, Entry, Fixture, Round, Side
from portal.competitions.queries.lookups import former_members, played_sides
from portal.competitions.queries.rankings import Ranking, Row, rounded
from portal.competitions.queries.seeding import in_seeding_order
from portal.competitions.services.steps import finishing, fixtures
from portal.competitions.services.steps.batches import Batch
from portal.core.exceptions import Refusal
from portal.matches.time_controls import ClockKind

MOST_ENTRANTS = 512


class Format(ABC):
    """The rules of one kind of competition, bound to a competition of that kind.

    Subclass `Tournament` or `RoundsFormat` if play goes in rounds, and this class if not. The
    methods that change anything are called under the competition's lock, which saves it afterwards.
    """

    label: ClassVar[str]
    title: ClassVar[str]
    """Its heading on the page where an organiser chooses a format, above the `summary`."""
    summary: ClassVar[str]
    noun: ClassVar[str]
    """As in "Set up a round robin"."""
    template: ClassVar[str]
    """Its fragments of the pages. `competitions/formats/base.html` lists them."""
    settings: ClassVar[Mapping[str, Setting]] = {}
    """Beyond those that every competition has, in the order in which the form shows them."""
    hidden_settings: ClassVar[frozenset[str]] = frozenset()
    """The common fields of the settings form that do not apply to it."""
    tiebreaks: ClassVar[Sequence[Tiebreak]] = ()

    fewest_entrants: ClassVar[int] = 2
    most_entrants: ClassVar[int] = MOST_ENTRANTS
    usual_length_over_the_table: ClassVar[timedelta] = 28 * DAY
    allows_live_clock: ClassVar[bool] = False
    starts_when_created: ClassVar[bool] = False
    """Unless a start time is set. Other formats wait for an organiser."""
    has_points: ClassVar[bool] = True
    has_rounds: ClassVar[bool] = False
    has_one_game_a_round: ClassVar[bool] = False
    has_divisions: ClassVar[bool] = False
    has_seasons: ClassVar[bool] = False
    asks_to_reconfirm: ClassVar[bool] = True
    """Whether last season's players must say that they are staying."""
    has_challenges: ClassVar[bool] = False
    has_deals: ClassVar[bool] = False
    final_counts_in_table: ClassVar[bool] = False

    def __init__(self, competition: Competition) -> None:
        self.competition = competition

    # Settings

    def setting(self, name: str) -> Any:
        if hasattr(Competition, name):
            return getattr(self.competition, name)
        return self.competition.format_settings.get(name, self._declared(name).field.initial)

    def change_setting(self, name: str, value: Any) -> None:
        if hasattr(Competition, name):
            setattr(self.competition, name, value)
        else:
            self._declared(name)
            self.competition.format_settings = {**self.competition.format_settings, name: value}

    def _declared(self, name: str) -> Setting:
        if name not in self.settings:
            raise Refusal(f"A {self.noun} has no setting called {name}.", "invalid")
        return self.settings[name]

    @property
    def has_set_end(self) -> bool:
        """It runs until a date or until it is closed, and not until a last round."""
        return "ends_at" in self.settings

    def why_unsuitable(self) -> str:
        """Why its game cannot be played in this format, or "" if it can."""
        return ""

    def seat_counts(self) -> list[int]:
        return [count for count in self.competition.rules.seat_counts if count > 1]

    def game_options(self) -> list[Option]:
        """The game's options that an organiser chooses. Who starts is left to the pairing."""
        return [option for option in self.competition.rules.options if option != FIRST_SEAT_STARTS]

    def usual_settings(self) -> dict[str, Any]:
        """The defaults that depend on other settings, such as the seats and the clock."""
        competition, seats = self.competition, self.competition.seats
        points = list(DEFAULT_POINTS.get(seats, range(seats, 0, -1)))
        if competition.over_the_table:
            length, unfinished = self.usual_length_over_the_table, Competition.Unfinished.VOID
        else:
            is_live = competition.clock_kind == ClockKind.LIVE
            length = 4 * HOUR if is_live else 42 * DAY
            unfinished = Competition.Unfinished.PLAYED_OUT
        scale = competition.points or points
        short = list(DEFAULT_POINTS.get(seats - 1, ())) if seats > 3 and scale == points else []
        return {
            "points": points,
            "short_points": short,
            "bye_points": scale[0] / 2 if seats > 2 else scale[0],
            "round_length": length,
            "unfinished": unfinished,
            "tier_widths": [1],
        }

    def ranges(self) -> dict[str, Range]:
        """The ranges that depend on the competition, and so cannot be part of a `Setting`."""
        most = self.competition.capacity or self.most_entrants
        return {
            "capacity": Range("The cap", 2, self.most_entrants),
            "quorum": Range("The number that starts a season", max(self.fewest_entrants, 1), most),
        }

    def faults(self) -> Iterator[str]:
        """A sentence for each way in which settings that are all in range cannot work."""
        yield from points_faults(self.competition.scoring, self.competition.seats)

    @abstractmethod
    def outline(self, entrants: int) -> str:
        """Tell an organiser what this many entrants would play, and how long it would take."""

    # Entries

    def takes_entries(self) -> bool:
        return self.competition.is_open

    def starting_groups(self, field: list[Entry]) -> list[list[Entry]]:
        """The entrants in seeding order: one list for each division, or else a single list."""
        return [in_seeding_order(self.competition, field)]

    def why_too_large(self, groups: Sequence[int]) -> str:
        """Why it cannot begin with groups of these sizes, or "" if it can."""
        return ""

    def on_start(self, seeded: Sequence[Entry]) -> None:
        """The competition has begun with these entrants."""

    def before_late_entry(self, entry: Entry, division: int | None) -> None:
        """Refuse or prepare someone who joins, or comes back, after entries have closed."""

    def after_late_entry(self, entry: Entry) -> None:
        """Give that entrant games to play."""

    def on_admitted(self, entries: Sequence[Entry]) -> None:
        """These entries have become active while the competition is running."""

    def on_withdrawn(self, entry: Entry) -> None:
        """This entrant has left the running competition, and forfeited any games in play."""

    def staying(self) -> QuerySet[Entry]:
        """The entries of this finished season whose players get a place in the next."""
        season = self.competition
        return season.entries.seeded().active().exclude(pk__in=former_members(season))

    def has_been_played(self) -> bool:
        """Whether anyone really played in it."""
        return played_sides().filter(fixture__competition=self.competition).exists()

    # Play

    @abstractmethod
    def play(self, batch: Batch) -> None:
        """Start what is due, as far as the batch allows, and call `finishing.finish` at the end.

        It is called after every change while the competition runs, so it must be idempotent.
        """

    def plan(self, batch: Batch) -> None:
        """Store the games that can be paired by now. Unlike `play`, it goes on during a pause."""

    def due_times(self) -> list[datetime | None]:
        """When `play` must run again, besides at the deadlines of games and starts of rounds."""
        return []

    def settle_overdue(self, fixture: Fixture) -> None:
        fixtures.settle_overdue(self.competition, fixture)

    def on_result(self, fixture: Fixture, *, corrected: bool) -> None:
        """A game has a new result, or has become void."""

    def on_results_collected(self) -> None:
        """The results of online games have been taken in, and an action is about to run."""

    def extend(self, by: timedelta) -> bool:
        """Give more time to any deadline that only this format has. False if there is none."""
        return False

    def on_time_lost(self, lost: timedelta) -> None:
        """A pause or an outage has ended. Move back any deadlines that only this format has."""

    def on_cancelled(self) -> None:
        """The competition is being cancelled. The caller voids its games."""

    def wind_up(self, batch: Batch) -> None:
        """It is cancelled. End any play that is not a fixture, as far as the batch allows."""

    def on_reopened(self) -> None:
        """The competition had finished, and is running again so that a game can be played."""
        self.competition.ends_at = None
        self.competition.entries.update(rank=None)

    def on_season_opened(self) -> None:
        """This competition is a new season, and last season's players have been asked back."""

    def check_redraw(self) -> None:
        """Refuse if an organiser may not have the next round paired again."""

    def first_round_redrawn(self, round: Round) -> int:
        """The number of the first round to delete so that this one is paired again."""
        return round.number

    def before_round_reopens(self, round: Round) -> None:
        """A finished round will be in play again. Refuse, or discard what was paired from it."""

    # Ranking

    def rank(self, entries: list[Entry], rounds: list[RoundResults]) -> list[Row]:
        """Order the entries of one division, or of the whole field. They come in seeding order."""
        competition, by_id = self.competition, {entry.pk: entry for entry in entries}
        if competition.legacy_standings:
            unplayed = Unplayed.LEGACY
        else:
            unplayed = Unplayed.SWISS if Tiebreak.BUCHHOLZ in self.tiebreaks else Unplayed.AS_PLAYED
        table = standings(
            list(by_id),
            rounds,
            competition.scoring,
            self.tiebreaks,
            unplayed=unplayed,
            withdrawn={entry.pk for entry in entries if self.ranks_last(entry)},
        )
        if not self.has_points:
            for standing in table:
                standing.decided_by = ""
        return [Row(by_id[each.player], each) for each in table]

    def ranks_last(self, entry: Entry) -> bool:
        """Those who withdrew rank after all others, unless it finished under release 0.1.0."""
        return not (entry.is_active or self.competition.legacy_standings)

    def zones(self, tables: Sequence[Ranking]) -> Mapping[Entry, str]:
        """Which entries are "promoted" or "relegated"."""
        return {}

    def store_ranks(self, *, was_finished: bool) -> None:
        """Bring `Entry.rank` up to date, at the end of every change."""
        if was_finished:
            finishing.follow_corrections(self.competition)

    # Pages

    def round_name(self, number: int) -> str:
        return f"Round {number}"

    def figure(self, row: Row) -> str:
        """What a short list of leaders shows beside this row's name."""
        return f"{rounded(row.standing.points):g}" if self.has_points else ""

    def winners(self, fixture: Fixture) -> list[Side]:
        """The sides that a game's card highlights."""
        return [side for side in fixture.sides.all() if side.place == 1]

    def preview_divisions(self) -> list[list[Entry]]:
        """The divisions that it would have if it began now, and all who were asked back stayed."""
        return []

    def csv_figures(self) -> list[str]:
        """The attributes of `Standing` that the download of the standings has columns for."""
        return ["points", *self.tiebreaks] if self.has_points else [*self.tiebreaks]

    def overview_context(self, entry: Entry | None) -> dict[str, Any]:
        """Extra context for its fragments of the first tab. `entry` is the reader's own."""
        return {}
