"""What a ladder does by itself: its order, unanswered challenges and idleness."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from portal.accounts.models import Holiday
from portal.competitions.announcements import announce_standings, log, tell
from portal.competitions.arithmetic.ladder import climb, drop
from portal.competitions.fixtures import start_fixture
from portal.competitions.models import Competition, Entry, Fixture, LadderEvent, Side


def note(ladder: Competition, kind: str, entries: Sequence[Entry]) -> None:
    event = ladder.ladder_events.create(kind=kind, rungs=ladder.drop_rungs)
    event.entries.set(entries)


def on_holiday(ladder: Competition) -> set[int]:
    away = ladder.entries.filter(player__in=Holiday.objects.current().values("player"))
    return set(away.values_list("pk", flat=True))


def restack(ladder: Competition) -> None:
    """Replay the ladder's history, and store each entry's rung."""
    order: list[int] = []
    events = ladder.ladder_events.select_related("fixture")
    for event in events.prefetch_related("entries", "fixture__sides"):
        entries = [entry.pk for entry in event.entries.all()]
        if event.kind == LadderEvent.Kind.JOIN:
            order += entries
        elif event.kind == LadderEvent.Kind.LEAVE:
            order = [entry for entry in order if entry not in entries]
        elif event.kind == LadderEvent.Kind.DROP:
            order = drop(order, entries, event.rungs)
        elif event.fixture and event.fixture.has_result and event.fixture.challenger_id in order:
            order = climb(order, event.fixture.challenger_id, _beaten(event.fixture))
    rungs = {entry: rung for rung, entry in enumerate(order, 1)}
    moved = [entry for entry in ladder.entries.all() if entry.rank != rungs.get(entry.pk)]
    has_shifted = any(entry.rank and entry.pk in rungs for entry in moved)
    for entry in moved:
        entry.rank = rungs.get(entry.pk)
    Entry.objects.bulk_update(moved, ["rank"])
    if has_shifted:
        announce_standings(ladder, "standings")


def start_if_answered(ladder: Competition, fixture: Fixture) -> None:
    """Begin once all who are left have accepted, or drop a challenge that has no defender."""
    sides = list(fixture.sides.all())
    if len(sides) < 2 or all(side.entry_id != fixture.challenger_id for side in sides):
        tell(ladder, [side.player for side in sides], f"{fixture} is off.")
        fixture.delete()
    elif all(side.accepted for side in sides):
        start_fixture(ladder, fixture)
        players = [side.player for side in sides]
        tell(ladder, players, f"{fixture} is on. Finish by", about=fixture, when=fixture.deadline)


def leave_challenge(ladder: Competition, fixture: Fixture, entries: Sequence[Entry]) -> None:
    Side.objects.filter(fixture=fixture, entry__in=entries).delete()
    start_if_answered(ladder, ladder.fixtures.listed().get(pk=fixture.pk))


def lapse(ladder: Competition, fixture: Fixture) -> None:
    """Those who ignored a challenge drop, unless they are on holiday. The others play."""
    silent = [side.entry for side in fixture.sides.all() if not side.accepted]
    away = on_holiday(ladder)
    _drop(ladder, [entry for entry in silent if entry.pk not in away], "ignoring a challenge")
    leave_challenge(ladder, fixture, silent)


def drop_the_idle(ladder: Competition) -> None:
    now = timezone.now()
    idle = [entry for entry, due in idle_deadlines(ladder).items() if due <= now]
    _drop(ladder, idle, "being idle")
    ladder.entries.filter(pk__in=[entry.pk for entry in idle]).update(active_at=now)


def idle_deadlines(ladder: Competition) -> dict[Entry, datetime]:
    """When each player without a game would drop. The leader has nobody to challenge."""
    if not ladder.idle_after:
        return {}
    busy = Side.objects.filter(fixture__in=ladder.fixtures.pending()).values("entry")
    resting = ladder.entries.active().filter(rank__gt=1).exclude(pk__in=busy)
    back = dict(resting.annotate(back=Max("player__holidays__end")).values_list("pk", "back"))
    return {
        entry: max(entry.active_at, back[entry.pk] or entry.active_at) + ladder.idle_after
        for entry in resting
    }


def _drop(ladder: Competition, entries: list[Entry], why: str) -> None:
    if not (entries and ladder.drop_rungs):
        return
    note(ladder, LadderEvent.Kind.DROP, entries)
    for entry in entries:
        log(ladder, f"{{player}} dropped down the ladder for {why}.", player=entry.player)
    tell(ladder, [entry.player for entry in entries], f"You dropped down the ladder for {why}.")


def _beaten(fixture: Fixture) -> list[int]:
    places = {side.entry_id: side.place for side in fixture.sides.all()}
    own = places[fixture.challenger_id or 0]
    return [entry for entry, place in places.items() if own and (place is None or place > own)]
