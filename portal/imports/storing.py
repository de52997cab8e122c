"""Writes a plan into a club, and takes it out again. Call these inside a transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar

from django.db.models import ProtectedError, RestrictedError

from portal.accounts.models import Player
from portal.clubs.models import Membership
from portal.ids import new_id
from portal.imports.models import Alias, Import, ImportedGame, ImportedGuest
from portal.imports.plans import Plan
from portal.imports.reading import PlayedGame
from portal.imports.reading.text import fold
from portal.imports.repeats import fingerprint
from portal.records.keeping import Draft, delete_records, keep_records
from portal.records.models import Placing, Record

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], None]
"""Is told how many games are done, and of how many."""

CHUNK = 900


def store_plan(plan: Plan, batch: Import, progress: Progress) -> None:
    players = _enrol(plan, batch)
    for games in _chunks(plan.games, progress):
        records = keep_records([_draft(game, players, batch) for game in games])
        ImportedGame.objects.bulk_create(
            ImportedGame(
                record=record,
                batch=batch,
                source=plan.reading.source,
                number=game.number,
                timed=game.time is not None,
                fingerprint=fingerprint(game),
            )
            for record, game in zip(records, games, strict=True)
        )


def _enrol(plan: Plan, batch: Import) -> dict[str, Player]:
    """The player for each name, with newcomers made guests of the club."""
    kind = Player.Kind.GUEST
    guests = {
        person: Player(kind=kind, name=person.name, handle=f"{kind}:{new_id()}")
        for person in plan.guests
    }
    made = Player.objects.bulk_create(guests.values(), CHUNK)
    Membership.objects.bulk_create((Membership(club=batch.club, player=p) for p in made), CHUNK)
    ImportedGuest.objects.bulk_create((ImportedGuest(batch=batch, player=p) for p in made), CHUNK)
    players = {name: plan.people[name].player or guests[plan.people[name]] for name in plan.names}
    aliases = (Alias(batch=batch, key=fold(name), player=each) for name, each in players.items())
    Alias.objects.bulk_create(aliases, CHUNK)
    return players


def _draft(game: PlayedGame, players: Mapping[str, Player], batch: Import) -> Draft:
    record = Record(
        game=batch.game,
        club=batch.club,
        source=Record.Source.IMPORTED,
        rated=game.rated,
        played_at=game.played_at,
        sequence=game.sequence,
    )
    placings = [
        Placing(
            seat=number,
            player=players[seat.player],
            place=seat.place,
            score=seat.score,
            character=seat.character or "",
            position=seat.position,
        )
        for number, seat in enumerate(game.seats)
    ]
    return Draft(record, placings)


def remove_import(batch: Import, progress: Progress) -> None:
    for keys in _chunks(list(batch.games.values_list("pk", flat=True)), progress):
        delete_records(list(Record.objects.filter(pk__in=keys)))
    batch.aliases.all().delete()
    # A guest whom a later import uses too stays until that one is taken back.
    gone = [Import.Status.TAKING_BACK, Import.Status.TAKEN_BACK]
    idle = ImportedGuest.objects.filter(
        batch__club=batch.club, batch__status__in=gone, player__placings=None, player__aliases=None
    )
    for keys in _chunks(list(idle.values_list("pk", flat=True))):
        _dismiss(keys)


def _dismiss(keys: Sequence[int]) -> None:
    """Delete these guests, except those that something else has come to need."""
    try:
        Player.objects.filter(pk__in=keys).delete()
    except (ProtectedError, RestrictedError):
        if len(keys) > 1:
            _dismiss(keys[: len(keys) // 2])
            _dismiss(keys[len(keys) // 2 :])


def _chunks(items: Sequence[T], progress: Progress | None = None) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), CHUNK):
        if progress:
            progress(start, len(items))
        yield items[start : start + CHUNK]
