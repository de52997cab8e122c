"""Members' answers to a night, its waiting list, and its reminder."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.services.membership import require_organiser
from portal.core.exceptions import Conflict, Forbidden
from portal.nights import notices
from portal.nights.models import Answer, Night
from portal.nights.services.locking import locked
from portal.nights.services.news import notify

REMIND_BEFORE = timedelta(hours=24)
Reply = Answer.Reply


def answer(night: Night, actor: Player, reply: str | None, player: Player | None = None) -> None:
    """Answer for yourself, or as an organiser for `player`. None takes the answer back."""
    player = player or actor
    if player != actor:
        require_organiser(night.club, actor)
    if not night.club.has_member(player):
        raise Forbidden(f"Only a member of {night.club} can answer.", "not_member")
    with locked(night):
        earlier = night.answers.filter(player=player)
        if reply == earlier.values_list("reply", flat=True).first():
            return  # Saying yes again must not cost a place in the queue.
        if not night.takes_answers:
            raise Conflict(f"{night} is {'called off' if night.called_off else 'over'}.", "closed")
        earlier.delete()
        if reply:
            waiting = reply == Reply.YES and _free_places(night) == 0
            night.answers.create(player=player, reply=reply, waiting=waiting)
        fill_places(night)
        if reply and player != actor:
            notify(night, [player], notices.ANSWERED_FOR, actor=actor, reply=reply)


def forget_member(club_id: int, player_id: int) -> None:
    """Give up the places of someone who has left the club."""
    for night in Night.objects.of_club(club_id).upcoming().filter(answers__player=player_id):
        with locked(night):
            night.answers.filter(player=player_id).delete()
            fill_places(night)


def fill_places(night: Night) -> None:
    """Give any free places to those who have waited longest. The caller holds the night's lock."""
    queue = night.answers.filter(waiting=True).select_related("player")
    if night.takes_answers and (lucky := list(queue[: _free_places(night)])):
        Answer.objects.filter(pk__in=[each.pk for each in lucky]).update(waiting=False)
        notify(night, [each.player for each in lucky], notices.PLACE_FREE)


def due_for_a_reminder() -> QuerySet[Night]:
    now = timezone.now()
    near: QuerySet[Night] = Night.objects.filter(starts_at__range=(now, now + REMIND_BEFORE))
    return near.filter(reminded=False, called_off=False)


def remind(night: Night) -> None:
    """Remind those who said yes or maybe, and ask those who have not answered. It happens once."""
    with locked(night):
        if not due_for_a_reminder().filter(pk=night.pk).update(reminded=True):
            return
        for reply, waiting, words in [
            (Reply.YES, False, "yes"),
            (Reply.YES, True, "yes, from the waiting list"),
            (Reply.MAYBE, False, "maybe"),
        ]:
            answers = night.answers.filter(reply=reply, waiting=waiting)
            readers = Player.objects.filter(night_answers__in=answers)
            notify(night, readers, notices.REMINDER, reply=words)
        notify(night, night.club.players().exclude(night_answers__night=night), notices.UNANSWERED)


def _free_places(night: Night) -> int | None:
    """None if the night has no cap."""
    if night.series.capacity is None:
        return None
    taken = night.answers.filter(reply=Reply.YES, waiting=False).count()
    return max(0, night.series.capacity - taken)
