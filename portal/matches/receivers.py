from typing import Any

from django.dispatch import receiver

from portal.accounts.models import Player, User
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested, players_merging
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.matches.models import ChatLine, Match, Note, Seat
from portal.matches.runtime import LiveMatch
from portal.matches.services.reminders import is_looking_at
from portal.matches.signals import match_changed
from portal.matches.tasks import announce_turns, play_bots
from portal.matches.time_controls import ClockKind
from portal.notifications.signals import push_sending
from portal.notifications.webpush import Message


@receiver(match_changed)
def queue_bots(table: LiveMatch, **kwargs: Any) -> None:
    if table.needs_bot_task:
        enqueue_on_commit(play_bots)


@receiver(match_changed)
def queue_turn_notices(table: LiveMatch, **kwargs: Any) -> None:
    """Quicker games leave this to the sweep, since their players are usually at the table."""
    if table.turn_began and table.match.clock_kind == ClockKind.DAYS:
        enqueue_on_commit(announce_turns, table.match.pk)


@receiver(push_sending)
def count_turns_and_check_table(user: User, message: Message, **kwargs: Any) -> bool:
    message.badge = Seat.objects.waiting_for(user).count()
    return is_looking_at(user, message.tag)


@receiver(players_merging)
def move_seats(old: Player, new: Player, **kwargs: Any) -> None:
    Seat.objects.filter(player=old).update(player=new)
    Match.objects.filter(maker=old).update(maker=new)
    ChatLine.objects.filter(author=old).update(author=new)
    Note.objects.filter(author=old).update(author=new)


@receiver(account_closing)
def delete_notes(player: Player, **kwargs: Any) -> None:
    Note.objects.filter(author=player).delete()


@receiver(personal_data_requested)
def list_notes(player: Player, **kwargs: Any) -> Sections:
    return {"notes": rows_of(player.match_notes.all(), "text", table="match__public_id")}
