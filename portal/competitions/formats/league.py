"""The league: seasons in small divisions, with promotion and relegation between them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.db.models import Count, Max

from portal.competitions import notices
from portal.competitions.algorithms import divisions
from portal.competitions.algorithms.standings import Tiebreak
from portal.competitions.algorithms.tables import cut, even_sizes
from portal.competitions.durations import MINUTE, YEAR, counted
from portal.competitions.formats import league_promotion
from portal.competitions.formats.rounds import RoundsFormat
from portal.competitions.formats.settings import (
    CYCLES,
    POINTS,
    QUORUM,
    REPEATS,
    ROUND_BREAK,
    Range,
    Setting,
)
from portal.competitions.forms.fields import (
    LengthField,
    NumbersField,
    integer_field,
)
from portal.competitions.models import Entry, Round
from portal.competitions.queries.rankings import Ranking, ranked_tables
from portal.competitions.services.steps import pairings
from portal.competitions.services.steps.announcements import notify, timing_phrase
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.pairings import PlannedGame, store_games
from portal.core.exceptions import Conflict, Refusal

WIDEST_TIER = 26
MOST_AT_ONCE = 32
"""The online games that one player may have in a wave."""


class League(RoundsFormat):
    """A competition is one season. Its rounds are called waves, and hold several games each."""

    label = title = "League"
    noun = "league"
    summary = "Season after season in small divisions, with promotion and relegation."
    template = "competitions/formats/league.html"
    settings = {
        "division_size": Setting(
            integer_field("Players in a division", "At most. Sizes differ by no more than one.")
        ),
        "tier_widths": Setting(
            NumbersField(
                whole=True,
                label="Divisions in each tier",
                widget=forms.TextInput({"placeholder": "1"}),
                help_text="From the top; the last number repeats. 1/2/4 makes a pyramid.",
            )
        ),
        "promoted": Setting(
            integer_field(
                "Promoted from each division", "As many are relegated as make room for them."
            )
        ),
        "cycles": CYCLES,
        "waves": Setting(
            integer_field("Waves", "With 1, all of a season's games start together."),
            Range("The number of waves", 1, 30),
        ),
        "repeats": REPEATS,
        "round_break": ROUND_BREAK,
        "season_break": Setting(
            LengthField(label="Time to reconfirm between seasons"),
            Range("The break between seasons", MINUTE, YEAR),
            "Timing",
            can_change_while_running=True,
        ),
        "quorum": QUORUM,
        **POINTS,
    }
    tiebreaks = (Tiebreak.WINS, Tiebreak.SHARE)
    has_divisions = has_seasons = True
    way_to_shrink = "smaller divisions or fewer cycles"

    # Settings

    def ranges(self) -> dict[str, Range]:
        size = Range("The size of a division", self.competition.seats, divisions.LARGEST_DIVISION)
        return super().ranges() | {"division_size": size}

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        season = self.competition
        if not all(1 <= width <= WIDEST_TIER for width in season.tier_widths):
            yield f"A tier holds 1 to {WIDEST_TIER} divisions."
            return
        widths = [*season.tier_widths, *season.tier_widths[-1:] * 2]
        for level in range(len(widths) - 1):
            up, down = divisions.movers(season.promoted, widths, level)
            if up + down > season.division_size:
                yield (
                    f"In tier {level + 1}, {up} would go up and {down} down, "
                    f"but a division has only {season.division_size} players."
                )
                return

    def outline(self, entrants: int) -> str:
        season = self.competition
        sizes = divisions.division_sizes(entrants, season.division_size, season.seats)
        if fault := self.why_too_large(sizes):
            return fault
        waves = len(divisions.fixtures(sizes[0], season.seats, season.cycles, season.waves))
        size = f"{sizes[-1]} or {sizes[0]}" if sizes[0] != sizes[-1] else sizes[0]
        timing = "all starting together" if waves == 1 else f"in {waves} waves"
        return (
            f"{entrants} entrants make {counted(len(sizes), 'division')} of {size}, with up to "
            f"{counted(self._games_each(sizes[0]), 'game')} each, {timing}. "
            f"{self.longest_time(waves)}"
        )

    def game_count(self, players: int) -> int:
        return players * self._games_each(players) // min(self.competition.seats, players)

    def why_too_large(self, groups: Sequence[int]) -> str:
        if (fault := super().why_too_large(groups)) or self.competition.over_the_table:
            return fault
        each = self._games_each(max(groups, default=0))
        if (waves := math.ceil(each / MOST_AT_ONCE)) > self.competition.waves:
            return (
                f"Each player would have {each} games, and at most {MOST_AT_ONCE} can be open at"
                f" once. Choose {waves} waves or more."
            )
        return ""

    def _games_each(self, players: int) -> int:
        """How many games each player has in a division of this size."""
        table = min(self.competition.seats, players)
        return (players - 1 if table == 2 else table) * self.competition.cycles

    # Entries

    def preview_divisions(self) -> list[list[Entry]]:
        previous = self.competition.previous_season()
        last_tables = [table.entries for table in ranked_tables(previous)] if previous else []
        return league_promotion.form_divisions(self.competition, last_tables)

    def starting_groups(self, field: list[Entry]) -> list[list[Entry]]:
        return self.preview_divisions()

    def before_late_entry(self, entry: Entry, division: int | None) -> None:
        """A newcomer joins the division chosen, or else the smallest of the bottom tier."""
        if entry.seed is not None:
            return
        entries = self.competition.entries.seeded()
        numbers = sorted({each.division for each in entries if each.division})
        if division and division not in numbers:
            raise Refusal(f"There is no division number {division}.")
        sizes = Counter(each.division for each in entries if each.is_active)
        bottom_tier = divisions.in_tiers(numbers, self.competition.tier_widths)[-1]
        entry.division = division or min(bottom_tier, key=sizes.__getitem__)

    def after_late_entry(self, entry: Entry) -> None:
        if not entry.sides.exists():
            self._add_catch_up_games(entry)

    def on_season_opened(self) -> None:
        season = self.competition
        notify(season, season.club.organisers(), notices.CHECK_DIVISIONS, when=season.starts_at)

    # Pairing

    def plan(self, batch: Batch) -> None:
        """Until the first wave is announced, plan the games of each division that has none."""
        season = self.competition
        if season.rounds.exclude(starts_at=None).exists():
            return
        members: defaultdict[int, list[int]] = defaultdict(list)
        planned = season.fixtures.values("division")
        for entry in season.entries.seeded().active().exclude(division__in=planned):
            members[entry.division or 1].append(entry.pk)
        for division, entries in sorted(members.items()):
            seatings = len(entries) * self._games_each(len(entries))
            if len(entries) > 1 and batch.take(Cost.PLAN_GROUP + Cost.PLAN_SEAT * seatings):
                self._plan_division(division, entries)

    def _plan_division(self, division: int, entries: list[int]) -> None:
        season = self.competition
        games: list[PlannedGame] = []
        waves = divisions.fixtures(len(entries), season.seats, season.cycles, season.waves)
        rounds = {wave.number: wave for wave in season.rounds.all()}
        for number, tables in enumerate(waves, 1):
            wave = rounds.get(number) or season.rounds.create(number=number)
            for table in tables:
                games.append(PlannedGame(wave, len(games) + 1, [entries[p] for p in table]))
        store_games(games, division=division)

    def _add_catch_up_games(self, latecomer: Entry) -> None:
        """The latecomer meets each rival once a cycle, so the others still play equally often."""
        season = self.competition
        division = season.entries.seeded().active().filter(division=latecomer.division)
        rivals = [entry.pk for entry in division if entry != latecomer]
        waves = list(season.rounds.filter(finished=False))
        listed = season.fixtures.filter(division=latecomer.division)
        last = listed.aggregate(last=Max("number"))["last"] or 0
        if not (rivals and waves and (last or waves[0].starts_at)):
            return  # Either nothing is left to play, or `plan` has yet to reach the division.
        groups = cut(rivals, even_sizes(len(rivals), -(-len(rivals) // (season.seats - 1))))
        games = []
        for index, group in enumerate(groups * season.cycles):
            table = list(group)
            table.insert(index % (len(group) + 1), latecomer.pk)
            games.append(PlannedGame(waves[index % len(waves)], last + index + 1, table))
        store_games(games, division=latecomer.division)
        for fixture in listed.filter(number__gt=last, round__starts_at__isnull=False).listed():
            assert fixture.round is not None
            notify(
                season,
                [side.player for side in fixture.sides.all()],
                notices.CATCH_UP_GAME,
                about=fixture,
                game=fixture,
                player=latecomer.player,
                timing=timing_phrase(fixture.round),
            )

    def check_redraw(self) -> None:
        if pairings.has_play_begun(self.competition):
            raise Conflict("A season's fixtures stand once play begins, so that all play equally.")

    def first_round_redrawn(self, round: Round) -> int:
        return 1  # A season's fixture list is made as a whole.

    # Ranking and pages

    def zones(self, tables: Sequence[Ranking]) -> Mapping[Entry, str]:
        return league_promotion.zones(self.competition, [table.entries for table in tables])

    def round_name(self, number: int) -> str:
        return f"Wave {number}" if self.competition.waves > 1 else "The season"

    def csv_figures(self) -> list[str]:
        figures = super().csv_figures()
        return [*figures, "points_per_game"] if self._uneven_divisions() else figures

    def overview_context(self, entry: Entry | None) -> dict[str, Any]:
        season = self.competition
        if not season.is_open:
            return {"uneven": self._uneven_divisions()}
        if season.entries.placed().count() < 2:
            return {}
        groups = self.preview_divisions()
        moves = league_promotion.movements(season, groups)
        preview = {
            season.division_name(number): [(each, moves.get(each)) for each in group]
            for number, group in enumerate(groups, 1)
        }
        return {"preview": preview}

    def _uneven_divisions(self) -> set[int]:
        """The divisions in which some players have fewer games, as late entrants can."""
        entries = self.competition.entries.active().annotate(games=Count("sides"))
        seen = set(entries.filter(games__gt=0).values_list("division", "games"))
        counts = Counter(division for division, _ in seen)
        return {division for division, count in counts.items() if division and count > 1}
