"""A ladder's order. It is stored as a list of events, which are replayed to find the rungs."""

from collections.abc import Sequence

from portal.accounts.models import Holiday
from portal.accounts.notifications.wording import Phrase
from portal.competitions import log_lines, notices
from portal.competitions.algorithms.ladder import climb, drop
from portal.competitions.models import Competition, Entry, Fixture, LadderEvent
from portal.competitions.services.steps.announcements import announce_standings, log, notify


def join(ladder: Competition, entries: Sequence[Entry]) -> None:
    """Add these entries at the bottom of the ladder, in this order."""
    events = LadderEvent.objects.bulk_create(
        LadderEvent(competition=ladder, kind=LadderEvent.Kind.JOIN) for _ in entries
    )
    link = LadderEvent.entries.through
    link.objects.bulk_create(
        link(ladderevent_id=event.pk, entry_id=entry.pk)
        for event, entry in zip(events, entries, strict=True)
    )


def add_event(ladder: Competition, kind: str, entries: Sequence[Entry]) -> None:
    event = ladder.ladder_events.create(kind=kind, rungs=ladder.drop_rungs)
    event.entries.set(entries)


def drop_down(ladder: Competition, entries: list[Entry], why: Phrase) -> None:
    """Move these entries down by the ladder's penalty, log it and notify them."""
    if not (entries and ladder.drop_rungs):
        return
    add_event(ladder, LadderEvent.Kind.DROP, entries)
    for entry in entries:
        log(ladder, log_lines.DROPPED_RUNGS(player=entry.player, why=why))
    notify(ladder, [entry.player for entry in entries], notices.DROPPED_RUNGS, why=why)


def replay_events(ladder: Competition) -> None:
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


def on_holiday(ladder: Competition) -> set[int]:
    """The ids of the entries whose players are on holiday."""
    away = ladder.entries.filter(player__in=Holiday.objects.current().values("player"))
    return set(away.values_list("pk", flat=True))


def _beaten(fixture: Fixture) -> list[int]:
    """The ids of the entries that the challenger finished ahead of."""
    places = {side.entry_id: side.place for side in fixture.sides.all()}
    own = places[fixture.challenger_id or 0]
    return [entry for entry, place in places.items() if own and (place is None or place > own)]
