"""Merges two entries of one competition, when a guest turns out to be another player."""

from contextlib import suppress

from django.db.models import Q

from portal.accounts.models import Player
from portal.competitions import log_lines
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.queries.lookups import played_sides
from portal.competitions.services import entries
from portal.competitions.services.lifecycle import locked
from portal.competitions.services.steps.announcements import log
from portal.core.exceptions import Conflict

Status = Entry.Status

BEST_STATUS_FIRST = [Status.ENTERED, Status.ASKED, Status.WAITING, Status.WITHDRAWN]
PLACEHOLDER = "Duplicate entry"


def merge_entries(old: Player, new: Player) -> None:
    """Give all the entries of `old` to `new`. Refuses if both have played in one competition."""
    shared = Competition.objects.filter(entries__player=old).filter(entries__player=new)
    for competition in shared.order_by("pk"):
        with locked(competition):
            _merge(competition, old, new)
    old.entries.update(player=new)


def _merge(competition: Competition, old: Player, new: Player) -> None:
    both = list(competition.entries.filter(player__in=[old, new]))
    have_played = [entry for entry in both if _has_played(entry)]
    if len(have_played) > 1:
        raise Conflict(
            f"{old} and {new} have both played in {competition}, so they look like two people."
            " If they are one, an organiser can void the games of either there. Then try again."
        )
    liveliest, other = sorted(both, key=_precedence)
    kept, spare = (other, liveliest) if have_played == [other] else (liveliest, other)
    comes_back = competition.is_running and spare.is_active and not kept.is_active
    if comes_back:
        _hand_over_games(spare, kept)
    if competition.is_open:
        kept.checked_in |= spare.checked_in
        kept.division = kept.division or spare.division
        kept.save()
    if spare.status != Status.WITHDRAWN:
        entries.take_out(competition, spare)
    _discard(spare)
    if comes_back:
        with suppress(Conflict):  # A knockout or a closed ladder may have gone on without them.
            entries.admit_late(competition, kept)
    competition.entries.filter(pk=kept.pk).update(player=new)
    entries.fill_from_waiting_list(competition)
    if not competition.is_open:
        log(competition, log_lines.MERGED(player=new))


def _has_played(entry: Entry) -> bool:
    """Whether the entry has played a game. One that is reported but unconfirmed counts."""
    reported = Q(fixture__status=Fixture.Status.REPORTED, place__isnull=False)
    return entry.sides.filter(reported | Q(pk__in=played_sides().filter(entry=entry))).exists()


def _precedence(entry: Entry) -> tuple[object, ...]:
    status = BEST_STATUS_FIRST.index(Status(entry.status))
    return status, entry.rank is None, entry.rank, entry.seed is None, entry.seed, entry.entered_at


def _hand_over_games(spare: Entry, kept: Entry) -> None:
    """Move the spare entry's coming games to the kept one, except in rounds where it has a game."""
    coming = spare.sides.filter(
        fixture__status__in=Fixture.PENDING, fixture__division=kept.division
    )
    for side in coming.select_related("fixture__round"):
        fixture = side.fixture
        beside = Q(fixture__round=fixture.round) if fixture.round else Q(fixture=fixture)
        if not kept.sides.filter(beside).exists():
            Side.objects.filter(pk=side.pk).update(entry=kept)
            Fixture.objects.filter(pk=fixture.pk, challenger=spare).update(challenger=kept)


def _discard(spare: Entry) -> None:
    """Delete an entry. If rivals' results depend on its forfeits, keep it under a placeholder."""
    Fixture.objects.filter(sides__entry=spare, status=Fixture.Status.BYE).delete()
    if spare.sides.exists():
        spare.player = Player.objects.create_unregistered(Player.Kind.FORMER, PLACEHOLDER)
        spare.dropped = False
        spare.save()
    else:
        spare.delete()
