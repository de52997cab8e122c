"""What members and organisers do with a cardboard game."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import get_game
from portal.accounts.models import Player
from portal.cardboard import notices
from portal.cardboard.models import CardboardGame, CardboardSide
from portal.cardboard.queries import same_game
from portal.cardboard.services import validation
from portal.cardboard.services.scoresheets import locked
from portal.cardboard.services.validation import SeatEntry
from portal.cardboard.signals import game_recorded
from portal.clubs.models import Club
from portal.clubs.services.membership import lock_club, require_organiser
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal


def require_member(club: Club, player: Player | None) -> None:
    if not (club.has_member(player) or club.is_organised_by(player)):
        raise Forbidden(f"Only a member of {club} can do that.", "not_member")


@transaction.atomic
def record_game(
    club: Club,
    actor: Player,
    *,
    game: str,
    seats: Sequence[SeatEntry],
    played_at: datetime | None = None,
    rated: bool = True,
    another: bool = False,
) -> tuple[CardboardGame, bool]:
    """Record a game. Returns it, and whether it is new to the club.

    Unless `another` is set, a result that the club has already adds no game: it confirms that one.
    So two players can both record their game, and a request can be sent twice.
    """
    require_member(club, actor)
    rules, played_at = get_game(game), played_at or timezone.now()
    validation.check_seat_count(rules, len(seats))
    validation.check_time(played_at)
    lock_club(club)
    players, seats = validation.players_of(club, seats), validation.cleaned(rules, seats)
    result = dict(zip(players, validation.outcomes_from(seats), strict=True))
    if known := None if another else same_game(club, game, result, played_at):
        if _may_add_to(known, actor):
            entered = dict(zip(players, seats, strict=True))
            enter_result(known, actor, seats=[entered[side.player] for side in known.sides.all()])
        elif known.status == CardboardGame.Status.PLAYING:
            raise Forbidden("That table's result is for its players or an organiser to enter.")
        return known, False
    ratelimit.CARDBOARD_GAMES.spend(actor.pk)
    made = seat_game(club, game, players, maker=actor, played_at=played_at, rated=rated)
    enter_result(made, actor, seats=seats)
    game_recorded.send(CardboardGame, game=made)
    return made, True


def seat_game(club: Club, game: str, players: Sequence[Player], **fields: object) -> CardboardGame:
    """Create a game that has its players, and no result yet."""
    made = club.cardboard_games.create(game=game, status=CardboardGame.Status.PLAYING, **fields)
    set_players(made, players)
    return made


def set_players(game: CardboardGame, players: Sequence[Player]) -> None:
    """Replace the players of a game that has no result. The caller holds its lock, or made it."""
    game.sides.all().delete()
    CardboardSide.objects.bulk_create(
        CardboardSide(game=game, seat=seat, player=player) for seat, player in enumerate(players)
    )


def enter_result(
    game: CardboardGame, actor: Player, *, seats: Sequence[SeatEntry], **ruling: Any
) -> None:
    """Set the result as an organiser, with the options of `set_result`, or else report it."""
    if game.club.is_organised_by(actor):
        set_result(game, actor, seats=seats, **ruling)
    else:
        report(game, actor, seats=seats)


def report(game: CardboardGame, player: Player, *, seats: Sequence[SeatEntry]) -> None:
    """Enter a result. A rival who enters the same one confirms it; a different one disputes it."""
    with locked(game) as sheet:
        sheet.require_seat(player)
        sheet.require_in_play()
        seats = _cleaned(sheet.game, seats)
        outcomes = validation.outcomes_from(seats)
        sheet.store_details(seats)
        sheet.report(player, outcomes)


def confirm(
    game: CardboardGame, player: Player, *, revision: int, report: int | None = None
) -> None:
    """Agree to a report as a rival, or make it the result as an organiser."""
    with locked(game) as sheet:
        sheet.confirm(player, revision=revision, report=report)


def set_result(
    game: CardboardGame,
    actor: Player | None,
    *,
    seats: Sequence[SeatEntry],
    rank_by: str = "",
    version: int | None = None,
    reason: str = "",
) -> None:
    """Enter or correct a result as an organiser. It stands at once."""
    require_organiser(game.club, actor)
    with locked(game) as sheet:
        seats, before = _cleaned(sheet.game, seats), sheet.game.version
        outcomes = validation.outcomes_from(seats, rank_by)
        has_new_details = sheet.store_details(seats)
        sheet.set_result(actor, outcomes, version, reason)
        if has_new_details and sheet.game.version == before:
            sheet.check_version(version)
            sheet.game.version += 1
            sheet.write_record()
            sheet.log(notices.DETAILS_CORRECTED(), actor, reason)


def void(
    game: CardboardGame, actor: Player | None, *, version: int | None = None, reason: str = ""
) -> None:
    """Make a game count for nothing. `restore` undoes it."""
    require_organiser(game.club, actor)
    with locked(game) as sheet:
        sheet.void(actor, version, reason)


def restore(
    game: CardboardGame, actor: Player | None, *, version: int | None = None, reason: str = ""
) -> None:
    require_organiser(game.club, actor)
    with locked(game) as sheet:
        sheet.restore(actor, version, reason)


def withdraw(game: CardboardGame, actor: Player) -> None:
    """Delete a game that is not confirmed yet, as whoever recorded it or as an organiser."""
    if game.maker != actor:
        require_organiser(game.club, actor)
    with locked(game) as sheet:
        if not sheet.game.is_in_play:
            raise Conflict("This game is settled, so it stays. An organiser can void it.")
        if sheet.game.status == CardboardGame.Status.REPORTED:
            others, club = [each for each in sheet.players() if each != actor], game.club
            notices.WITHDRAWN.send(
                others, club.get_absolute_url(), actor=actor, club=club, game=game
            )
        sheet.game.delete()


def _may_add_to(game: CardboardGame, actor: Player) -> bool:
    has_seat = any(side.player == actor for side in game.sides.all())
    return game.is_in_play and (has_seat or game.club.is_organised_by(actor))


def _cleaned(game: CardboardGame, seats: Sequence[SeatEntry]) -> list[SeatEntry]:
    """Validate the seats of a stored game. One that names a player must name the right one."""
    sides = list(game.sides.all())
    if len(seats) != len(sides):
        raise Refusal(f"Give a result for each of the {len(sides)} seats.")
    for seat, side in zip(seats, sides, strict=True):
        if seat.player and not validation.is_called(side.player, seat.player):
            raise Conflict(f"The players are, in order: {', '.join(map(str, sides))}.", "stale")
    return validation.cleaned(game.rules, seats)
