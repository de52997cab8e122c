"""Writes a plan to the database, a few games in each transaction.

An interrupted import is resumed by planning its file again: the games that it stored are then no
longer new.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import F

from portal.accounts.models import Player
from portal.clubs.models import Membership
from portal.clubs.services.membership import readmit
from portal.ids import new_id
from portal.imports.models import Alias, Import, ImportedGame, ImportedGuest, RepeatedGame
from portal.imports.parsers import ParsedGame
from portal.imports.parsers.text import fold
from portal.imports.services.leases import Lease, Progress, chunks
from portal.imports.services.name_matching import Person
from portal.imports.services.planning import Plan
from portal.imports.services.repeats import Repeat, fingerprint
from portal.records.models import Placing, Record
from portal.records.services import RecordDraft, correct_record, create_records

CORRECTION_WEIGHT = 20
"""The cost of a correction, where adding a game costs 1. See `leases.chunks`."""
REPEAT_WEIGHT = 0.25
SEAT_FIELDS = ("player_id", "place", "score", "character", "position")


def store_plan(plan: Plan, lease: Lease, progress: Progress) -> None:
    batch = lease.batch
    writer = Writer(plan, batch)
    repeats = [each for each in plan.repeats if each.held.batch not in (None, batch.pk)]
    done, total = 0, len(plan.games) + len(plan.corrections)
    for names in chunks([entry.name for entry in plan.reading.roster]):
        with lease.step():
            writer.enrol(names)
    for games in chunks(plan.games):
        progress(done, total)
        with lease.step():
            writer.add(games)
        done += len(games)
    for corrections in chunks(plan.corrections, CORRECTION_WEIGHT):
        progress(done, total)
        with lease.step():
            writer.correct(corrections)
        done += len(corrections)
    for some in chunks(repeats, REPEAT_WEIGHT):
        progress(done, total)
        with lease.step():
            writer.save_repeats(some)


class Writer:
    """Writes the parts of a plan. Call its methods inside a transaction."""

    def __init__(self, plan: Plan, batch: Import) -> None:
        self.plan, self.batch = plan, batch
        self.guests: dict[Person, Player] = {}
        self.returning = {each: each.player for each in plan.guests if each.player}
        self.aliased = set(batch.aliases.values_list("key", flat=True))

    def player(self, name: str) -> Player:
        person = self.plan.people[name]
        return person.player or self.guests[person]

    def enrol(self, names: Iterable[str]) -> None:
        """Add or restore the guests behind these names, and save an Alias for each name."""
        batch, kind = self.batch, Player.Kind.GUEST
        people = {name: self.plan.people[name] for name in names}
        new = {
            person: Player(kind=kind, name=person.name, handle=f"{kind}:{new_id()}")
            for person in dict.fromkeys(people.values())
            if not person.player and person not in self.guests
        }
        made = Player.objects.bulk_create(new.values())
        Membership.objects.bulk_create(Membership(club_id=batch.club_id, player=p) for p in made)
        ImportedGuest.objects.bulk_create(ImportedGuest(batch=batch, player=p) for p in made)
        self.guests |= new
        keys = {fold(name): name for name in people if fold(name) not in self.aliased}
        Alias.objects.bulk_create(
            Alias(batch=batch, key=key, player=self.player(name)) for key, name in keys.items()
        )
        self.aliased |= keys.keys()
        back = [self.returning.pop(each) for each in people.values() if each in self.returning]
        for player in back:
            readmit(batch.club, player)
        self._count("guests_added", len(made) + len(back))

    def add(self, games: Sequence[ParsedGame]) -> None:
        """Create the records of new games."""
        self.enrol(seat.player for game in games for seat in game.seats)
        records = create_records(
            [RecordDraft(self._record(game), self._placings(game)) for game in games]
        )
        ImportedGame.objects.bulk_create(
            ImportedGame(
                record=record,
                batch=self.batch,
                source=self.plan.reading.source,
                number=game.number,
                timed=game.time is not None,
                fingerprint=fingerprint(game),
            )
            for record, game in zip(records, games, strict=True)
        )
        self._count("games_added", len(games))

    def correct(self, corrections: Sequence[Repeat]) -> None:
        """Correct the club's games, saving their old seats so that the import can be undone."""
        self.enrol(seat.player for each in corrections for seat in each.played.seats)
        records = Record.objects.in_bulk([each.held.record for each in corrections])
        for each in corrections:
            if record := records.get(each.held.record):
                before = seats_of(record)
                correct_record(record, self._placings(each.played))
                seats = {"before": before, "after": seats_of(record)}
                self.batch.repeats.update_or_create(record=record, defaults=seats)
        self._count("games_corrected", len(records))

    def save_repeats(self, repeats: Sequence[Repeat]) -> None:
        """Note that this import has these games too, so they stay if the first is undone."""
        people = self.plan.people
        self.enrol(
            s.player for each in repeats for s in each.played.seats if people[s.player].player
        )
        RepeatedGame.objects.bulk_create(
            (RepeatedGame(batch=self.batch, record_id=each.held.record) for each in repeats),
            ignore_conflicts=True,
        )

    def _record(self, game: ParsedGame) -> Record:
        return Record(
            game=self.batch.game,
            club=self.batch.club,
            source=Record.Source.IMPORTED,
            rated=game.rated,
            played_at=game.played_at,
            sequence=game.sequence,
        )

    def _placings(self, game: ParsedGame) -> list[Placing]:
        return [
            Placing(
                seat=number,
                player=self.player(seat.player),
                place=seat.place,
                score=seat.score,
                character=seat.character or "",
                position=seat.position,
            )
            for number, seat in enumerate(game.seats)
        ]

    def _count(self, field: str, more: int) -> None:
        if more:
            Import.objects.filter(pk=self.batch.pk).update(**{field: F(field) + more})


def seats_of(record: Record) -> list[dict[str, Any]]:
    """A record's placings, in the JSON form that RepeatedGame stores."""
    return [dict(seat) for seat in Placing.objects.filter(record=record).values(*SEAT_FIELDS)]
