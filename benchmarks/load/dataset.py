"""Fills the database: tables at every stage of a game, and a history of finished ones."""

import random
from copy import copy
from datetime import timedelta
from itertools import count
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

import bots
from benchmarks.load.bare import BareMove, BareTable
from benchmarks.load.clients import Plan
from engine import Move
from games import get_game
from portal.accounts.models import Player, User
from portal.accounts.services.tokens import issue_token
from portal.ids import new_id
from portal.matches.models import Match, Seat, Step
from portal.matches.services.locking import locked
from portal.matches.services.seating import Terms, open_table
from portal.matches.time_controls import HOUR, Clock, ClockKind
from portal.ratings.models import StaleMark
from portal.records.editions import store_edition
from portal.records.services import RecordDraft, create_records
from portal.stats.services.recount import due

M = TypeVar("M", bound=Model)

GAME = get_game("rosalie")
DEALS = 4
"""Games that easy bots play ahead of time. Each table is a copy of one, part of the way in."""
RECENT = 10
"""One stored match in this many still has its steps, which the site keeps for two weeks."""


class Dataset:
    def __init__(self, seats: int, tables: int, spares: int) -> None:
        self.seats, self.rng, self.names = seats, random.Random(1), count()
        self.players: list[Player] = []
        self.finished: list[Match] = []
        self.plans: list[Plan] = []
        for deal in range(DEALS):
            shares = [(number + 0.5) / tables for number in range(deal, tables, DEALS)]
            self._play(deal, [0.0] * -(-spares // DEALS) + shares)
        self.plans.sort(key=lambda plan: -plan.made / len(plan.script))

    def bare_plans(self) -> list[Plan]:
        with connection.schema_editor() as editor:
            editor.create_model(BareTable)
            editor.create_model(BareMove)
        paths = [f"/ws/bare/{BareTable._default_manager.create().pk}/" for _ in self.plans]
        return [
            Plan(at, p.tokens, p.script, p.made) for at, p in zip(paths, self.plans, strict=True)
        ]

    def store_matches(self, total: int) -> None:
        """Bring the finished matches up to so many, each with its record."""
        over = Match.objects.filter(status=Match.Status.FINISHED)
        numbers = range(over.count(), total)
        for start in range(0, len(numbers), 500):
            self._store_batch(numbers[start : start + 500])
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")

    def is_settled(self) -> bool:
        """Whether the workers have finished the ratings and statistics of the stored records."""
        return not (StaleMark.objects.exists() or due().exists())

    def _play(self, seed: int, shares: list[float]) -> None:
        script = _script(self.seats, seed)
        clock = Clock(ClockKind.LIVE, 4 * HOUR, 45)
        edition = store_edition(GAME, GAME.edition, rated=True)  # That of the script.
        terms = Terms(GAME, rated=True, edition=edition, clock=clock, arranged=True, seed=seed)
        match = open_table(None, self._accounts(), terms).match
        Match.objects.filter(pk=match.pk).update(arranged=False)
        made = 0
        for share in [*shares, 1]:
            with locked(match.pk) as table:
                for seat, move in script[made : int(share * len(script))]:
                    table.play(table.seats[seat], move)
                    made += 1
            if share == 1:
                self.finished.append(table.match)
                continue
            players = self._accounts()
            twin = _unsaved(table.match, public_id=new_id())
            twin.save()
            Seat.objects.bulk_create(_seats_like(table.seats, twin, players))
            _copy_steps(match, twin)
            tokens = [issue_token(each.user, "load") for each in players if each.user]
            self.plans.append(Plan(f"/ws/matches/{twin.public_id}/", tokens, script, made))

    def _accounts(self) -> list[Player]:
        names = [f"player-{next(self.names)}" for _ in range(self.seats)]
        self.players += [User.objects.create_user(name).player for name in names]
        return self.players[-self.seats :]

    @transaction.atomic
    def _store_batch(self, numbers: range) -> None:
        began = timezone.now() - timedelta(days=400)
        parts = [
            (each, each.record, list(each.record.placings.all()), list(each.seats.all()))
            for each in self.finished
            if each.record
        ]
        drafts, matches, seats = [], [], []
        for number in numbers:
            model, record, placings, seated = parts[number % DEALS]
            players = self.rng.sample(self.players, self.seats)
            when = began + timedelta(minutes=number)
            kept = _unsaved(record, public_id=new_id(), played_at=when)
            theirs = [_unsaved(each, player=players[each.seat]) for each in placings]
            drafts.append(
                RecordDraft(kept, theirs, None if number % RECENT else copy(record.replay))
            )
            matches.append(_unsaved(model, public_id=new_id(), record=kept, updated_at=when))
            seats += _seats_like(seated, matches[-1], players)
        create_records(drafts)
        Match.objects.bulk_create(matches)
        Seat.objects.bulk_create(seats)
        for number, match in zip(numbers, matches, strict=True):
            if number % RECENT == 0:
                _copy_steps(self.finished[number % DEALS], match)


def _script(seats: int, seed: int) -> list[tuple[int, str]]:
    """The moves of one game between easy bots. Seats that move at the same time alternate."""
    state = GAME.new(seats, seed)
    plans: dict[int, list[Move]] = {}
    script: list[tuple[int, str]] = []
    while waited := state.to_act():
        seat = waited[len(script) % len(waited)]
        if not plans.get(seat) or plans[seat][0] not in state.legal_moves(seat):
            plans[seat] = list(bots.plan(GAME.name, "easy", state, seat, len(script)))
        move = plans[seat].pop(0)
        state.apply(seat, move)
        script.append((seat, move.id))
    return script


def _unsaved(row: M, **fields: object) -> M:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    twin = type(row)(**values | {"id": None})
    for name, value in fields.items():
        setattr(twin, name, value)
    return twin


def _seats_like(seats: list[Seat], match: Match, players: list[Player]) -> list[Seat]:
    return [_unsaved(seat, match=match, player=players[seat.number]) for seat in seats]


def _copy_steps(source: Match, target: Match) -> None:
    table, columns = Step._meta.db_table, "number, seat, move, round, events, frame"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (match_id, {columns}) "
            f"SELECT %s, {columns} FROM {table} WHERE match_id = %s",
            [target.pk, source.pk],
        )
