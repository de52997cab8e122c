"""A player's private notes on a match."""

from django.db import transaction

from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden
from portal.matches.models import Match, Note, Seat


def read_note(match: Match, player: Player | None) -> str:
    _require_seat(match, player)
    note = Note.objects.filter(match=match, author=player).first()
    return note.text if note else ""


@transaction.atomic
def write_note(match: Match, player: Player | None, text: str, replaces: str | None = None) -> None:
    """Store the text, or delete the note if it is empty.

    With `replaces`, the text as the player last read it, a change made elsewhere is never lost.
    """
    author = _require_seat(match, player)
    ratelimit.MOVES.spend(author.pk)
    note, _ = Note.objects.select_for_update().get_or_create(match=match, author=author)
    if replaces is not None and note.text not in (replaces, text):
        raise Conflict("Your notes were changed somewhere else.", "note_changed")
    note.text = text
    if text:
        note.save()
    else:
        note.delete()


def _require_seat(match: Match, player: Player | None) -> Player:
    if player is None or not Seat.objects.filter(match=match, player=player).exists():
        raise Forbidden("You have no seat at this table.", "no_seat")
    return player
