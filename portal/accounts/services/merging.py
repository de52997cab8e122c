"""Merging one player's history into another's, and undoing such a merge."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import models, transaction

from portal.accounts.models import MergedPlayer, Notice, Player
from portal.accounts.signals import players_merging, players_separated

Rows = dict[str, list[Any]]
"""Maps each foreign key to Player, such as "records.Placing.player", to its rows' primary keys."""

BATCH = 500


@transaction.atomic
def merge_players(old: Player, new: Player) -> None:
    """Move a guest's or visitor's history to another player, and delete the old player."""
    _move_rows(old, new)
    _delete_merged(old, new)


@transaction.atomic
def merge_reversibly(old: Player, new: Player) -> Rows | None:
    """Merge, and return the moved rows, which `separate_players` needs to undo the merge.

    Returns None if it cannot be undone because two rows became one, as when both players had
    entered the same competition.
    """
    olds, news = _rows_of(old), _rows_of(new)
    _move_rows(old, new)
    stayed, joined = _rows_of(old), _rows_of(new)
    _delete_merged(old, new)
    if any(
        (olds[field] | news[field]) - stayed[field] - joined[field] for field in _protected_keys()
    ):
        return None
    return {field: sorted(moved) for field in olds if (moved := olds[field] & joined[field])}


@transaction.atomic
def separate_players(old: Player, new: Player, moved: Rows) -> None:
    """Undo a merge: save `old` again under its former id, and move its rows back from `new`."""
    MergedPlayer.objects.filter(pk=old.pk).delete()
    old.save(force_insert=True)
    for label, keys in moved.items():
        model, _, field = label.rpartition(".")
        rows = apps.get_model(model)._base_manager.filter(**{field: new})
        for start in range(0, len(keys), BATCH):
            rows.filter(pk__in=keys[start : start + BATCH]).update(**{field: old})
    players_separated.send(Player, old=old, new=new)


def _move_rows(old: Player, new: Player) -> None:
    players_merging.send(Player, old=old, new=new)
    Notice.objects.filter(actor=old).update(actor=new)
    old.merged.update(player=new)


def _delete_merged(old: Player, new: Player) -> None:
    new.merged.create(id=old.pk, handle=old.handle)
    old.delete()


def _foreign_keys() -> Iterator[tuple[str, models.ForeignObjectRel]]:
    """Each labelled foreign key to Player, except those of statistics, which are recomputed."""
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.on_delete is not models.DO_NOTHING:
            yield str(link.field), link


def _protected_keys() -> list[str]:
    """The labels of the foreign keys whose rows must never be lost: games, seats and entries."""
    return [label for label, link in _foreign_keys() if link.on_delete is models.PROTECT]


def _rows_of(player: Player) -> dict[str, set[Any]]:
    found = {}
    for label, link in _foreign_keys():
        rows = link.field.model._base_manager.filter(**{link.field.name: player})
        found[label] = set(rows.values_list("pk", flat=True))
    return found
