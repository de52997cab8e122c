from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.signals import players_merging
from portal.clubs.models import Club, Membership
from portal.competitions.entries import withdraw
from portal.competitions.models import Competition, Entry, Fixture, LogLine, Nudge, Side
from portal.competitions.tasks import advance_competition
from portal.hosting.hints import hint
from portal.matches.signals import table_changed
from portal.matches.table import Table
from portal.records.models import Record
from portal.records.signals import records_changed
from portal.refusals import Conflict

BATCH = 500


@receiver(table_changed)
def note_a_game_ended_or_deserted(table: Table, **kwargs: Any) -> None:
    staying = sum(seat.left_at is None for seat in table.seats)
    if table.match.arranged and (table.match.is_over or staying < 2):
        _nudge(Fixture.objects.filter(match=table.match))


@receiver(records_changed)
def note_changed_records(records: Sequence[Record], **kwargs: Any) -> None:
    ours = [each for each in records if each.club_id and each.source != Record.Source.IMPORTED]
    for start in range(0, len(ours), BATCH):
        _nudge(Fixture.objects.filter(record__in=ours[start : start + BATCH]))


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
    for entry in new.entries.filter(competition__entries__player=old):
        twin = old.entries.get(competition=entry.competition)
        spare = next((each for each in (entry, twin) if each.seed is None), None)
        if spare is None:
            raise Conflict(f"{old} and {new} both play in {entry.competition}.")
        spare.delete()
    old.entries.update(player=new)
    Side.objects.filter(substitute=old).update(substitute=new)
    for field in ("actor", "player", "other"):
        LogLine.objects.filter(**{field: old}).update(**{field: new})


def _nudge(fixtures: QuerySet[Fixture]) -> None:
    for pk, competition in fixtures.values_list("pk", "competition"):
        Nudge.objects.create(fixture_id=pk)
        hint(advance_competition, competition)
