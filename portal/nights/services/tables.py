"""Seating those who are at a night, and changing their tables."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db import models
from django.db.models import Max
from django.utils import timezone

from games import get_game
from portal.accounts.models import Player
from portal.cardboard.models import CardboardGame
from portal.cardboard.queries import usual_game
from portal.cardboard.services import games, scoresheets
from portal.cardboard.services.validation import check_seat_count, seat_counts
from portal.competitions.models import Fixture
from portal.core.exceptions import Conflict, Refusal
from portal.nights import seating
from portal.nights.models import Night, Table
from portal.nights.queries.tables import free_players, owed_games, past_meetings, present
from portal.nights.services.locking import locked, locked_to_run

EARLY, LATE = timedelta(hours=2), timedelta(hours=3)
"""A game that is recorded this long before or after a night can still belong to it."""
MOST_ROUNDS = 50


class Who(models.TextChoices):
    FREE = "free", "Those who are not playing"
    EVERYONE = "everyone", "Everyone, in a new round"
    AGAIN = "again", "Everyone without a result, in place of their tables"


def seat(
    night: Night,
    actor: Player,
    *,
    game: str | None = None,
    seats: int | None = None,
    who: str = Who.FREE,
    round: int | None = None,
) -> list[Table]:
    """Make tables: first the competition games that are owed, then games of `game`.

    `round` is the night's round as the organiser saw it, so that a stale page starts no other.
    """
    rules = get_game(game or usual_game(night.club))
    seats = seats or max(seat_counts(rules))
    check_seat_count(rules, seats)
    with locked_to_run(night, actor):
        if round is not None and round != night.round:
            raise Conflict(f"Round {night.round} has been seated since you looked.", "stale")
        current = night.tables.filter(round=night.round)
        if who == Who.AGAIN:
            for table in current.listed():
                if table.is_open:
                    _remove(table)
        tables = list(night.tables.listed())
        players = present(night) if who == Who.EVERYONE else free_players(night, tables)
        if len(players) < 2:
            raise Conflict(
                "Fewer than two are free. Tick who came, or move one to a table.", "too_few"
            )
        goes_on = any(table.is_open for table in tables if table.round == night.round)
        if not night.round or who == Who.EVERYONE or (who == Who.FREE and not goes_on and current):
            _begin_round(night)

        owed = owed_games(night, players)
        lineups = [frozenset(side.player.pk for side in each.seated()) for each in owed]
        chosen = seating.most_games(lineups)
        busy = frozenset().union(*(lineups[index] for index in chosen))
        # If someone must sit out, it is whoever has played the most tonight.
        played = Counter(player for table in tables for player in table.players)
        rest = {p.pk: p for p in sorted(players, key=played.__getitem__) if p.pk not in busy}
        drawn = seating.fewest_repeats(list(rest), seats, past_meetings(night), night.round)
        casual = [_casual_game(night, rules.name, [rest[pk] for pk in each]) for each in drawn]
        return _add_tables(night, [*(owed[index] for index in chosen), *casual])


def move(
    night: Night, actor: Player, player: Player, to: Table | None = None, *, game: str = ""
) -> None:
    """Take a player from their casual table, if any, and seat them `to` another.

    With `game` and no table, they get a new table of that game. With neither, they stay unseated.
    """
    with locked_to_run(night, actor):
        if (to or game) and player not in present(night):
            raise Conflict(f"{player} is not here. Tick them first.")
        tables = [t for t in night.tables.filter(round=night.round).listed() if t.is_open]
        origin = next((table for table in tables if player in table.players), None)
        if to and to not in tables:
            raise Conflict(f"{to} has a result, or belongs to an earlier round.")
        if to and to == origin:
            return
        if origin:
            _change_players(origin, leaving=player)
        if to:
            _change_players(to, coming=player)
        elif game:
            if not night.round:
                _begin_round(night)
            _add_tables(night, [_casual_game(night, game, [player])])


def break_up(table: Table, actor: Player) -> None:
    """Remove a table. A competition's game is then still owed, and a casual one is deleted."""
    with locked_to_run(table.night, actor):
        _remove(table)


def adopt(game: CardboardGame) -> None:
    """Make a table of a game that was recorded during a night by people who came to it."""
    nights = Night.objects.of_club(game.club).filter(
        called_off=False, starts_at__lte=game.played_at + EARLY, ends_at__gte=game.played_at - LATE
    )
    for side in game.sides.all():
        nights = nights.filter(attendance__player=side.player_id)
    if night := nights.last():
        with locked(night):
            if not night.round:
                _begin_round(night)
            _add_tables(night, [game])


def table_named(night: Night, public_id: str) -> Table:
    if table := night.tables.filter(public_id=public_id).first():
        return table
    raise Conflict("That table has been broken up.")


def _begin_round(night: Night) -> None:
    if night.round >= MOST_ROUNDS:
        raise Conflict(f"A night has at most {MOST_ROUNDS} rounds.")
    night.round += 1
    night.save()


def _casual_game(night: Night, game: str, players: Sequence[Player]) -> CardboardGame:
    """Tables that are entered after the event are dated to the night."""
    now = timezone.now()
    played_at = night.starts_at if now > night.ends_at + LATE else now
    return games.seat_game(night.club, game, players, played_at=played_at)


def _add_tables(night: Night, contests: Sequence[Fixture | CardboardGame]) -> list[Table]:
    last = night.tables.filter(round=night.round).aggregate(last=Max("number"))["last"] or 0
    tables = [
        Table(night=night, round=night.round, number=number)
        for number in range(last + 1, last + 1 + len(contests))
    ]
    for table, contest in zip(tables, contests, strict=True):
        if isinstance(contest, Fixture):
            table.fixture = contest
        else:
            table.game = contest
    Table.objects.bulk_create(tables)
    return tables


def _change_players(
    table: Table, *, leaving: Player | None = None, coming: Player | None = None
) -> None:
    if table.game is None:
        raise Conflict(f"{table} is a competition's game, whose players are fixed. Break it up.")
    with scoresheets.locked(table.game) as sheet:
        _require_no_result(table, sheet.game)
        players = [each for each in [*sheet.players(), coming] if each and each != leaving]
        if len(players) > max(seat_counts(sheet.game.rules)):
            raise Refusal(f"{table} is full.")
        if players:
            games.set_players(sheet.game, players)
        else:
            sheet.game.delete()


def _remove(table: Table) -> None:
    if table.game is None:
        table.delete()
        return
    with scoresheets.locked(table.game) as sheet:
        _require_no_result(table, sheet.game)
        sheet.game.delete()


def _require_no_result(table: Table, game: CardboardGame) -> None:
    if game.status != CardboardGame.Status.PLAYING:
        raise Conflict(f"{table} has a result. You can correct or void it on its page.")
