"""Changes that users make to their own accounts: tokens, the bot flag and deletion."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from portal.accounts.models import Player, Token, User
from portal.accounts.services.tokens import issue_token
from portal.accounts.signals import account_closing
from portal.core.exceptions import Conflict
from portal.ids import new_id
from portal.matches.models import Match, Mute
from portal.matches.services.leaving import resign

MOST_TOKENS = 20


@transaction.atomic
def make_token(user: User, name: str, *, read_only: bool) -> str:
    """Create a token, up to MOST_TOKENS for a user. Returns its secret, which is not stored."""
    _lock(user)
    if user.tokens.count() >= MOST_TOKENS:
        raise Conflict(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    return issue_token(user, name, read_only=read_only)


def revoke_token(user: User, public_id: str) -> None:
    Token.objects.filter(user=user, public_id=public_id).delete()


def has_played(player: Player) -> bool:
    """Whether the player has a result, or has joined a table that was not aborted."""
    seats = player.seats.filter(joined=True).exclude(match__status=Match.Status.ABORTED)
    return seats.exists() or player.placings.exists()


@transaction.atomic
def mark_as_bot(user: User, is_bot: bool) -> None:
    """Set the bot flag. Only allowed before the first game, so that no result changes category."""
    _lock(user)
    if has_played(user.player):
        raise Conflict("This account has played, so it stays what it is. Make another for a bot.")
    user.is_bot = is_bot
    user.save(update_fields=["is_bot"])


@transaction.atomic
def delete_account(user: User) -> None:
    """Delete the user and their personal data. Their results stay, under an anonymous name."""
    player = Player.objects.select_for_update(no_key=True).filter(user=user).first()
    if player is None:  # The form was sent twice, and the other request came first.
        return
    account_closing.send(Player, player=player)
    _leave_tables(player)
    for rows in (player.chat_lines, player.holidays):
        rows.all().delete()
    (player.mutes.all() | Mute.objects.filter(muted=player)).delete()
    tag, kind = new_id(), Player.Kind.FORMER
    anonymous = {"kind": kind, "name": f"Former player {tag[:4]}", "handle": f"{kind}:{tag}"}
    staff_log = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    staff_log.filter(object_id=str(user.pk)).update(object_repr=anonymous["name"])
    User.objects.filter(pk=user.pk).delete()
    Player.objects.filter(pk=player.pk).update(key=None, **anonymous)


def _leave_tables(player: Player) -> None:
    """Resign from every unfinished match, and leave each waiting table that the player opened."""
    tables = Match.objects.under_way()
    theirs = tables.filter(seats__player=player) | tables.filter(
        maker=player, status=Match.Status.WAITING
    )
    for match_id in sorted(set(theirs.values_list("pk", flat=True))):
        resign(match_id, player)


def _lock(user: User) -> None:
    Player.objects.select_for_update(no_key=True).get(user=user)
