"""Duplicate: as in bridge, everyone plays the same deals, and is ranked against the others."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from engine import Option
from games import all_games
from portal.accounts.models import Player
from portal.competitions import notices
from portal.competitions.algorithms.matchpoints import Award, mean_of_best
from portal.competitions.algorithms.scoring import RoundResults
from portal.competitions.algorithms.standings import Standing, Tiebreak, in_order
from portal.competitions.durations import DAY, NO_TIME, YEAR, counted, in_words
from portal.competitions.formats import duplicate_deals
from portal.competitions.formats.base import Format
from portal.competitions.formats.settings import QUORUM, REPEATS, Range, Setting
from portal.competitions.forms.fields import LengthField, integer_field
from portal.competitions.models import Attempt, Deal, Entry
from portal.competitions.queries.deals import awards_by_deal, own_matches
from portal.competitions.queries.rankings import Row
from portal.competitions.services.steps import announcements, finishing
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.reminders import warning_period

MOST_DEALS = 30
DEALS_MISSED = 2
"""Someone who misses this many deals running drops out, unless their results can be dropped."""
DEALS_SHOWN = 8
"""The standings have a column for each of the latest deals."""


def _character_choices() -> list[tuple[str, str]]:
    return [(each.id, each.label) for game in all_games() for each in game.characters]


@dataclass(slots=True)
class DuplicateRow(Row):
    awards: list[Award] = field(default_factory=list)
    """One for each closed deal, in order."""

    @property
    def latest_awards(self) -> list[Award]:
        return self.awards[-DEALS_SHOWN:]


class Duplicate(Format):
    """A competition is one season of deals, open one after another. It has no fixtures."""

    label = title = "Duplicate"
    noun = "duplicate season"
    summary = (
        "Everyone plays the same deal alone, in their own time, and the scores are compared. "
        "Nobody waits for a turn. For a game that can be played solo."
    )
    template = "competitions/formats/duplicate.html"
    settings = {
        "round_count": Setting(integer_field("Deals", "Usually 6.", required=False)),
        "dropped": Setting(
            integer_field("Worst results dropped", "Usually none.", required=False),
        ),
        "characters": Setting(
            forms.MultipleChoiceField(
                label="Characters",
                help_text="The deals take them in turn. With none ticked, they take all.",
                choices=_character_choices,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        ),
        "round_length": Setting(
            LengthField(
                label="Time that each deal is open", help_text="Usually 7 days.", required=False
            ),
            can_change_while_running=True,
        ),
        "repeats": REPEATS,
        "season_break": Setting(
            LengthField(label="Break between seasons", help_text="Usually none.", required=False),
            Range("The break between seasons", NO_TIME, YEAR),
            "Timing",
            can_change_while_running=True,
        ),
        "quorum": QUORUM,
    }
    hidden_settings = frozenset({"seats", "pace", "unfinished", "seeding", "rated"})
    tiebreaks = (Tiebreak.WINS, Tiebreak.SHARE)
    fewest_entrants = 1
    has_seasons = has_deals = True
    asks_to_reconfirm = False

    # Settings

    def why_unsuitable(self) -> str:
        game = self.competition.rules
        return "" if 1 in game.seat_counts else f"{game.title} has no solo game to play duplicate."

    def seat_counts(self) -> list[int]:
        return [1]

    def game_options(self) -> list[Option]:
        always_on = self.competition.rules.challenge_options
        return [option for option in super().game_options() if option.id not in always_on]

    def usual_settings(self) -> dict[str, Any]:
        own = {"round_count": 6, "dropped": 0, "characters": [], "season_break": NO_TIME}
        return super().usual_settings() | own | {"round_length": 7 * DAY}

    def ranges(self) -> dict[str, Range]:
        return super().ranges() | {
            "round_count": Range("The number of deals", 1, MOST_DEALS),
            "dropped": Range("The number of results dropped", 0, max(self.deal_count - 1, 0)),
        }

    def faults(self) -> Iterator[str]:
        season = self.competition
        if season.over_the_table:
            yield "Duplicate is played online, where the site can deal the same cards to all."
        if season.clock:
            yield "Its games have no clock: each must be finished before its deal closes."
        known = duplicate_deals.characters_dealt(season, 0)
        if missing := sorted(set(self.setting("characters")) - set(known)):
            yield f"The edition {season.edition} has no character {', '.join(missing)}."

    def outline(self, entrants: int) -> str:
        length = self.competition.round_length
        best = f", and their best {self.counting} count" if self.setting("dropped") else ""
        return (
            f"Everyone plays {counted(self.deal_count, 'deal')}{best}. Each is open for "
            f"{in_words(length)}, so a season takes {in_words(self.deal_count * length)}."
        )

    @property
    def deal_count(self) -> int:
        return self.competition.round_count or 0

    @property
    def counting(self) -> int:
        """How many of an entrant's results count, once all the deals have closed."""
        return self.deal_count - int(self.setting("dropped"))

    @property
    def misses_allowed(self) -> int:
        return max(DEALS_MISSED - 1, int(self.setting("dropped")))

    def characters(self) -> list[str]:
        """The ids of the characters that the deals take in turn, in the game's own order."""
        chosen = self.setting("characters") or duplicate_deals.characters_dealt(self.competition, 0)
        return [each.id for each in self.competition.rules.characters if each.id in chosen]

    def character_names(self) -> list[str]:
        chosen = self.characters()
        return [each.label for each in self.competition.rules.characters if each.id in chosen]

    # Entries

    def takes_entries(self) -> bool:
        return not self.competition.is_over

    def staying(self) -> QuerySet[Entry]:
        """Those who played this season, or entered too late to be blamed for not playing."""
        season = self.competition
        played = Q(pk__in=self._attempts_begun().values("entry"))
        last = season.deals.last()
        late = Q(entered_at__gt=last.opened_at) if last else Q()
        return super().staying().filter(played | late)

    def has_been_played(self) -> bool:
        return self._attempts_begun().exists()

    def _attempts_begun(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(deal__competition=self.competition, match__isnull=False)

    # Play

    def open_deal(self) -> Deal | None:
        return self.competition.deals.open().first()

    def play(self, batch: Batch) -> None:
        deal = self.open_deal()
        if deal and deal.closes_at <= timezone.now():
            if not duplicate_deals.close(deal, batch):
                return
            self._after_closing(deal)
            deal = None
        if deal := deal or self._next_deal():
            duplicate_deals.remind(deal)
            bots = self.competition.entries.active().filter(player__kind=Player.Kind.BOT)
            for entry in batch.some(bots.exclude(attempts__deal=deal), Cost.OPEN_MATCH):
                duplicate_deals.start_attempt(deal, entry)
        else:
            finishing.finish(self.competition)

    def _after_closing(self, deal: Deal) -> None:
        if deal.number < self.deal_count:
            duplicate_deals.drop_absentees(self.competition, deal, self.misses_allowed + 1)
            heading = f"standings after deal {deal.number}"
            announcements.announce_standings(self.competition, heading)

    def _next_deal(self) -> Deal | None:
        season, characters = self.competition, self.characters() or [""]
        dealt = season.deals.count()
        if dealt >= self.deal_count:
            return None
        turn = Deal.objects.filter(competition__series=season.series).count()
        return duplicate_deals.open_deal(season, dealt + 1, characters[turn % len(characters)])

    def due_times(self) -> list[datetime | None]:
        deal = self.open_deal()
        if deal is None:
            return []
        return [deal.closes_at - (NO_TIME if deal.reminded else warning_period(self.competition))]

    def extend(self, by: timedelta) -> bool:
        deals = self.competition.deals.open()
        if not (
            self.competition.is_running
            and deals.update(closes_at=F("closes_at") + by, reminded=False)
        ):
            return False
        deal = deals.get()
        announcements.notify_entrants(
            self.competition, notices.DEADLINE_MOVED, game=str(deal).lower(), when=deal.closes_at
        )
        return True

    def on_time_lost(self, lost: timedelta) -> None:
        self.competition.deals.open().update(closes_at=F("closes_at") + lost)

    def wind_up(self, batch: Batch) -> None:
        if deal := self.open_deal():
            duplicate_deals.call_off(deal, batch)

    # Ranking and pages

    def rank(self, entries: list[Entry], rounds: list[RoundResults]) -> list[Row]:
        """Until more deals have closed than count, all of them do."""
        deals = list(awards_by_deal(self.competition).values())
        counting, nothing = min(len(deals), self.counting), Award()
        rows = {}
        for entry in entries:
            awards = [deal.get(entry.pk, nothing) for deal in deals]
            played = [each for each in awards if each.place]
            standing = Standing(
                entry.pk,
                games=len(played),
                points=mean_of_best((each.percent for each in played), counting),
                wins=sum(each.place == 1 for each in played),
                share=Fraction(sum(each.share for each in played), len(played) or 1),
            )
            rows[entry.pk] = DuplicateRow(entry, standing, awards=awards)
        withdrawn = {entry.pk for entry in entries if self.ranks_last(entry)}
        table = in_order([row.standing for row in rows.values()], self.tiebreaks, withdrawn)
        return [rows[standing.player] for standing in table]

    def figure(self, row: Row) -> str:
        return f"{float(row.standing.points):.1f}%"

    def overview_context(self, entry: Entry | None) -> dict[str, Any]:
        season = self.competition
        deal = self.open_deal() if season.is_running else None
        return {
            "deal": deal,
            "latest_deals": list(season.deals.closed())[-DEALS_SHOWN:],
            "my_match": deal and entry and own_matches(season, entry.player).get(deal.number),
        }
