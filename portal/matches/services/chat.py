"""Table chat. Spectators read it; only those with a seat write, so that nobody can coach."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from engine import JSON
from portal.accounts.models import Player
from portal.core import ratelimit
from portal.core.exceptions import Forbidden, Refusal
from portal.matches.models import ChatLine, Match, Mute
from portal.matches.realtime.broadcast import broadcast_chat
from portal.social.models import Block
from portal.social.queries import blockers_of
from portal.social.signals import about_to_speak


def say(match: Match, author: Player | None, text: str) -> ChatLine:
    if author is None or not match.seats.filter(player=author).exists():
        raise Forbidden("Only the players at a table can write in its chat.", "no_seat")
    about_to_speak.send(Player, player=author)
    ratelimit.CHAT.spend(author.pk)
    line = ChatLine.objects.create(match=match, author=author, text=text)
    listeners = Mute.objects.filter(muted=author).values_list("listener", flat=True)
    muted_by = [*listeners, *blockers_of(author)]
    transaction.on_commit(partial(broadcast_chat, match.pk, describe_line(line), muted_by))
    return line


def lines_for(match: Match, reader: Player | None) -> QuerySet[ChatLine]:
    """The match's chat, without the lines of players whom the reader has muted or blocked."""
    muted = Mute.objects.filter(listener=reader).values("muted")
    blocked = Block.objects.filter(blocker=reader).values("blocked")
    return match.chat.exclude(author__in=muted).exclude(author__in=blocked).select_related("author")


def describe_line(line: ChatLine) -> JSON:
    sent_at = line.sent_at.isoformat()
    return {"id": line.public_id, "author": line.author.name, "text": line.text, "sent_at": sent_at}


def mute(listener: Player, name: str) -> None:
    muted = Player.objects.account_named(name)
    if muted is None or muted == listener:
        raise Refusal("There is no other account of that name.", "unknown_player")
    Mute.objects.get_or_create(listener=listener, muted=muted)


def unmute(listener: Player, name: str) -> None:
    Mute.objects.filter(listener=listener, muted__name=name).delete()
