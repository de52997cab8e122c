"""Keeps competitions in step with changes to matches, records, memberships and players."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import personal_data_requested, players_merging, players_separated
from portal.clubs.models import Club, Membership
from portal.competitions.models import Attempt, Competition, Entry, Fixture, LogLine, Nudge, Side
from portal.competitions.services.entries import withdraw
from portal.competitions.services.merging import merge_entries
from portal.competitions.tasks import advance_competition
from portal.core.exceptions import Conflict
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.matches.runtime import LiveMatch
from portal.matches.signals import match_changed
from portal.records.models import Record
from portal.records.signals import records_changed

BATCH = 500


@receiver(match_changed)
def note_a_game_ended_or_deserted(table: LiveMatch, **kwargs: Any) -> None:
    staying = sum(seat.left_at is None for seat in table.seats)
    if table.match.arranged and len(table.seats) > 1 and (table.match.is_over or staying < 2):
        _nudge(Fixture.objects.filter(match=table.match))


@receiver(records_changed)
def note_changed_records(records: Sequence[Record], **kwargs: Any) -> None:
    ours = [each for each in records if each.club_id and each.source != Record.Source.IMPORTED]
    for start in range(0, len(ours), BATCH):
        _nudge(Fixture.objects.filter(record__in=ours[start : start + BATCH]))


@receiver(records_changed)
def note_attempts_voided_by_staff(records: Sequence[Record], **kwargs: Any) -> None:
    """Have a finished season's ranks stored again. Standings are computed from the records."""
    if voided := [each for each in records if each.voided and each.club_id and each.hidden_until]:
        attempts = Attempt.objects.filter(match__record__in=voided, deal__is_closed=True)
        concerned = Competition.objects.filter(pk__in=attempts.values("deal__competition"))
        concerned.update(due_at=timezone.now())


@receiver(personal_data_requested)
def give_attempts(player: Player, **kwargs: Any) -> Sections:
    attempts = rows_of(
        Attempt.objects.filter(entry__player=player),
        competition="deal__competition__public_id",
        deal="deal__number",
        table="match__public_id",
        record="match__record__public_id",
        score="match__record__placings__score",
    )
    return {"duplicate_deals": attempts}


@receiver(post_delete, sender=Membership)
def withdraw_a_former_member(instance: Membership, origin: object, **kwargs: Any) -> None:
    if isinstance(origin, Club) or getattr(origin, "model", None) is Club:
        return
    theirs = Entry.objects.filter(
        player=instance.player_id,
        competition__in=Competition.objects.under_way().filter(club=instance.club_id),
    )
    for entry in theirs.exclude(status=Entry.Status.WITHDRAWN).order_by("competition"):
        withdraw(entry.competition, entry.player, entry.player)


@receiver(players_merging)
def move_entries(old: Player, new: Player, **kwargs: Any) -> None:
    merge_entries(old, new)
    Side.objects.filter(substitute=old).update(substitute=new)
    LogLine.objects.filter(actor=old).update(actor=new)


@receiver(players_separated)
def refuse_to_split_an_entry(old: Player, new: Player, **kwargs: Any) -> None:
    """Refuse to undo a merge of two players once the merged entry has played another game."""
    theirs = Fixture.objects.filter(sides__entry__player=old, sides__substitute=None)
    if since := theirs.filter(
        Q(record__placings__player=new) | Q(match__seats__player=new)
    ).first():
        raise Conflict(
            f"{new} has since played in {since.competition} in that place, so the merge stays."
        )


def _nudge(fixtures: QuerySet[Fixture]) -> None:
    """Queue these fixtures to have their results read again. See `Nudge`."""
    for pk, competition in fixtures.values_list("pk", "competition"):
        Nudge.objects.create(fixture_id=pk)
        enqueue_on_commit(advance_competition, competition)
