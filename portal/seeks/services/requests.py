"""What a player does with a standing request: make, change, withdraw or accept one."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.locking import lock_rows
from portal.matches.models import Match
from portal.matches.services import seating
from portal.matches.services.seating_checks import check_cooldown
from portal.seeks.models import LIVE, Seek
from portal.seeks.queries import open_seeks, own_seeks
from portal.seeks.services.pairing import find_game, note_game

MOST_STANDING = 10


def make_seek(player: Player, **fields: Any) -> Seek:
    """Ask for a game, which begins at once if it can. `fields` are those of a Seek.

    Asking again for the same game, in the same club, updates the request that stands.
    """
    return _matched(_store(Seek(player=player, **fields)))


def change_seek(seek: Seek, **fields: Any) -> Seek:
    with transaction.atomic():
        lock_rows(seek.player)
        seek = _lock_standing(seek)
        for name, value in fields.items():
            setattr(seek, name, value)
        if _twin(seek):
            raise Conflict("You have a request for that game already.")
        _check_and_save(seek)
    return _matched(seek)


@transaction.atomic
def withdraw(seek: Seek) -> None:
    """Raises Conflict if its game has just begun. A renewing request's games go on."""
    _lock_standing(seek).delete()


@transaction.atomic
def accept(public_id: str, player: Player) -> Seek:
    """Ask for the same game as someone else. If the table is then full, it begins with them."""
    gone = Conflict("That request has been matched or withdrawn.", "closed")
    theirs = open_seeks(player).filter(public_id=public_id).first()
    if theirs is None:
        raise gone
    wanted = Seek(player=player, club=theirs.club, **theirs.game_terms)
    lock_rows(player)
    if theirs.seats == 2:  # It begins now or not at all, so the player's own requests play no part.
        mine = _check_and_save(wanted)
        if not find_game(mine, theirs):
            raise gone
    else:
        mine = _store(_twin(wanted) or wanted)
        find_game(mine, theirs)
    return own_seeks(player).get(pk=mine.pk)


@transaction.atomic
def play_bots(seek: Seek, level: str) -> Match:
    """Stop waiting for people, and give the other seats to bots."""
    seek = _lock_standing(seek)
    if seek.keep:
        raise Refusal("A renewing request is for games with people.")
    bots = [seating.player_named(seek.rules, f"bot:{level}")] * (seek.seats - 1)
    terms = seating.Terms(seek.rules, rated=seek.rated, clock=seek.clock)
    table = seating.open_table(seek.player, [seek.player, *bots], terms)
    note_game(seek, table.seats[0])
    return table.match


def keep_alive(seek: Seek) -> None:
    """Record that its player is looking at it, which a live request needs every few seconds."""
    Seek.objects.filter(pk=seek.pk).update(seen_at=timezone.now())


@transaction.atomic
def _store(seek: Seek) -> Seek:
    lock_rows(seek.player)
    if twin := _twin(seek):
        twin.min_rating, twin.max_rating, twin.keep = seek.min_rating, seek.max_rating, seek.keep
        seek = twin
    _check_and_save(seek)
    if seek.player.seeks.standing().count() > MOST_STANDING:
        raise Conflict(f"You can have {MOST_STANDING} requests at once. Withdraw one first.")
    return seek


def _check_and_save(seek: Seek) -> Seek:
    _validate(seek)
    check_cooldown(seek.player)
    ratelimit.SEEKS.spend(seek.player.pk)
    seek.seen_at = timezone.now()
    seek.save()
    if seek.is_live:  # Nobody can play two live games at once.
        seek.player.seeks.standing().filter(LIVE).exclude(pk=seek.pk).delete()
    return seek


def _validate(seek: Seek) -> None:
    counts = [count for count in seek.rules.seat_counts if count > 1]
    if seek.seats not in counts:
        raise Refusal(
            f"A request for {seek.rules.title} is for {min(counts)} to {max(counts)} players."
        )
    if seek.max_rating is not None and (seek.min_rating or 0) > seek.max_rating:
        raise Refusal("The lowest rating is above the highest.")
    if seek.keep and seek.is_live:
        raise Refusal("Only a turn-based request can keep you in games.")
    if seek.club and not seek.club.has_member(seek.player):
        raise Forbidden(f"Only a member can ask for a game within {seek.club}.", "not_member")


def _twin(seek: Seek) -> Seek | None:
    """The player's other standing request for the same game in the same club, locked."""
    twins = Seek.objects.standing().alike(seek).filter(player=seek.player, club=seek.club)
    twin: Seek | None = twins.exclude(pk=seek.pk).select_for_update(no_key=True).first()
    return twin


def _lock_standing(seek: Seek) -> Seek:
    locked: Seek | None = Seek.objects.select_for_update(no_key=True).filter(pk=seek.pk).first()
    if locked is None:
        raise Conflict("That request has ended.", "closed")
    if locked.fulfilled:
        raise Conflict("That request has just found a game, which has begun.", "matched")
    return locked


def _matched(seek: Seek) -> Seek:
    """Start all the games that a request can have now, and read it again.

    It must be committed first, so that of two requests made at once, one sees the other.
    """
    for _ in range(seek.keep or 1):
        if not find_game(seek):
            break
    found: Seek | None = own_seeks(seek.player).filter(pk=seek.pk).first()
    if found is None:
        raise Conflict("That request has ended.", "closed")
    return found
