"""Table chat. Spectators read it; only those with a seat write, so that nobody can coach."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from engine import JSON
from portal.accounts.models import Player
from portal.hosting import limits
from portal.matches.broadcast import broadcast_chat
from portal.matches.models import ChatLine, Match, Mute
from portal.refusals import Forbidden, Refusal


def say(match: Match, author: Player | None, text: str) -> ChatLine:
    if author is None or not match.seats.filter(player=author).exists():
        raise Forbidden("Only the players at a table can write in its chat.", "no_seat")
    limits.CHAT.spend(author.pk)
    line = ChatLine.objects.create(match=match, author=author, text=text)
    muted_by = list(Mute.objects.filter(muted=author).values_list("listener", flat=True))
    transaction.on_commit(partial(broadcast_chat, match.pk, describe_line(line), muted_by))
    return line


def lines_for(match: Match, reader: Player | None) -> QuerySet[ChatLine]:
    muted = Mute.objects.filter(listener=reader).values("muted")
    return match.chat.exclude(author__in=muted).select_related("author")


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
