"""Keeps club nights in step with changes to memberships, players and cardboard games."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from portal.accounts.models import Player
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import account_closing, personal_data_requested, players_merging
from portal.cardboard.models import CardboardGame
from portal.cardboard.signals import game_recorded
from portal.clubs.models import Club, Membership
from portal.nights.models import Feed
from portal.nights.services import answers, tables


@receiver(game_recorded)
def count_a_game_for_its_night(game: CardboardGame, **kwargs: Any) -> None:
    tables.adopt(game)


@receiver(post_delete, sender=Membership)
def forget_a_former_member(instance: Membership, origin: object, **kwargs: Any) -> None:
    if isinstance(origin, Club) or getattr(origin, "model", None) is Club:
        return
    Feed.objects.filter(club=instance.club_id, player=instance.player_id).delete()
    answers.forget_member(instance.club_id, instance.player_id)


@receiver(players_merging)
def move_answers_and_attendance(old: Player, new: Player, **kwargs: Any) -> None:
    """Where both have a row for one night, the remaining player's stands."""
    old.attendance.exclude(night__attendance__player=new).update(player=new)
    old.night_answers.exclude(night__answers__player=new).update(player=new)
    for club in old.memberships.values_list("club", flat=True):
        answers.forget_member(club, old.pk)


@receiver(account_closing)
def forget_an_account(player: Player, **kwargs: Any) -> None:
    for club in player.memberships.values_list("club", flat=True):
        answers.forget_member(club, player.pk)
    for rows in (player.night_answers, player.attendance, player.feeds):
        rows.all().delete()


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    night = {
        "night": "night__public_id",
        "name": "night__series__name",
        "club": "night__series__club__name",
        "starts_at": "night__starts_at",
    }
    return {
        "night_answers": rows_of(
            player.night_answers.all(), "reply", "waiting", "answered_at", **night
        ),
        "nights_attended": rows_of(player.attendance.all(), "left", **night),
        "calendar_feeds": rows_of(player.feeds.all(), "created_at", club="club__name"),
    }
