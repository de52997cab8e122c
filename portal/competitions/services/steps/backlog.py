"""Work that touches many of a competition's games, and so is done one batch at a time."""

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.models import Membership
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.models.play import FixtureQuerySet
from portal.competitions.services.steps.batches import Batch, Cost
from portal.competitions.services.steps.fixtures import (
    collect,
    reopen,
    start_fixture,
    void,
)
from portal.core import ratelimit
from portal.matches.models import Match
from portal.matches.services import moderation


def waiting_to_start(competition: Competition) -> FixtureQuerySet:
    """The games whose time has come, but whose tables are not yet open."""
    planned: FixtureQuerySet = competition.fixtures.filter(status=Fixture.Status.PLANNED)
    return planned.filter(Q(round__started=True) | Q(round=None))


def start_planned(competition: Competition, batch: Batch) -> None:
    """Start the games that are due. Those among bots alone come last, and are rate limited."""
    cost = Cost.START_TABLE_GAME if competition.over_the_table else Cost.OPEN_MATCH
    waiting = waiting_to_start(competition).listed()
    for fixture in batch.some(waiting.filter(_has_a_person()), cost):
        start_fixture(competition, fixture)
    bots_alone = waiting.exclude(_has_a_person())
    while bots_alone.exists() and _room_for_bots(competition) and batch.take(cost):
        start_fixture(competition, bots_alone[0])


def settle_overdue_games(competition: Competition, batch: Batch) -> None:
    overdue = competition.fixtures.pending().filter(deadline__lte=timezone.now())
    plays_out = competition.unfinished == Competition.Unfinished.PLAYED_OUT
    cost = Cost.PLAY_OUT if plays_out else Cost.END_GAME
    for fixture in batch.some(overdue.listed(), cost):
        competition.format.settle_overdue(fixture)


def set_clocks(competition: Competition, batch: Batch) -> None:
    """Stop the matches' clocks while the competition is paused, and restart them afterwards."""
    is_paused = competition.paused_at is not None
    playing = competition.fixtures.in_play().filter(match__status=Match.Status.PLAYING)
    for fixture in batch.some(playing.filter(match__paused=not is_paused), Cost.SET_CLOCKS):
        assert fixture.match_id is not None
        moderation.set_paused(fixture.match_id, is_paused)


def call_off(cancelled: Competition, batch: Batch) -> None:
    """Void a cancelled competition's games in play. One that has just ended keeps its result."""
    for fixture in batch.some(cancelled.fixtures.in_play().listed(), Cost.END_GAME):
        collect(cancelled, fixture)
        if fixture.is_in_play:
            void(cancelled, fixture, "Its competition was cancelled")


def bring_back(competition: Competition, batch: Batch) -> None:
    """After a cancellation is undone, plan the games that it voided again."""
    for fixture in batch.some(competition.called_off.listed(), Cost.END_GAME):
        if fixture.status == Fixture.Status.VOID:
            reopen(competition, fixture)
        competition.called_off.remove(fixture)


def _has_a_person() -> Exists:
    """A filter for the fixtures in which at least one active player is not a site bot."""
    sides = Side.objects.filter(fixture=OuterRef("pk"), entry__status=Entry.Status.ENTERED)
    return Exists(sides.exclude(entry__player__kind=Player.Kind.BOT))


def _room_for_bots(competition: Competition) -> bool:
    """Whether another game among bots alone may start.

    Such a game keeps a worker busy until it ends, so the limit on one account's bot-only tables
    applies to all the clubs of an organiser together.
    """
    club = competition.club
    organising = Membership.objects.filter(player__in=club.organisers(), is_organiser=True)
    theirs = Q(competition__club=club) | Q(competition__club__in=organising.values("club"))
    running = Fixture.objects.in_play().filter(theirs, match__status=Match.Status.PLAYING)
    return running.exclude(_has_a_person()).count() < ratelimit.BOTS_TABLES.count
