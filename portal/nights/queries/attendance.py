"""The list on which an organiser ticks who came."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.db.models.functions import Lower

from portal.accounts.models import Player
from portal.nights.models import Answer, Attendance, Night

MOST_LISTED = 600
"""In a larger club, someone who is neither expected nor listed is ticked by typing their name."""


@dataclass(frozen=True, slots=True)
class Line:
    player: Player
    answer: Answer | None
    attendance: Attendance | None

    @property
    def is_here(self) -> bool:
        return self.attendance is not None and not self.attendance.left

    @property
    def is_expected(self) -> bool:
        return bool(self.attendance or (self.answer and self.answer.reply != Answer.Reply.NO))


def register(night: Night) -> list[Line]:
    """The club's members and guests by name, each with their answer and whether they came."""
    answers = {each.player_id: each for each in night.answers.all()}
    came = {each.player_id: each for each in night.attendance.all()}
    members = night.club.players().exclude(kind=Player.Kind.BOT)
    listed = members.order_by(
        Exists(night.attendance.filter(player=OuterRef("pk"))).desc(),
        Exists(night.answers.filter(player=OuterRef("pk"))).desc(),
        Lower("name"),
    )[:MOST_LISTED]
    players = sorted(listed, key=lambda player: player.name.casefold())
    return [Line(player, answers.get(player.pk), came.get(player.pk)) for player in players]
