"""The daily challenge: one deal for everyone, and one attempt each."""

import datetime as dt
from dataclasses import dataclass

from django import forms
from django.db import transaction
from django.db.models import Max, QuerySet, Subquery
from django.utils import timezone

import bots
from engine import Named
from engine.chance import new_seed
from games import AnyGame
from portal.accounts.models import Player
from portal.matches.ending import abort
from portal.matches.locking import locked
from portal.matches.models import Match
from portal.matches.seating import Terms, open_table
from portal.records.editions import default_edition
from portal.records.models import Placing
from portal.refusals import Conflict, Forbidden, Refusal
from portal.solo.boards import BEST_FIRST, ranked
from portal.solo.models import Attempt, Challenge
from portal.stats.filters import Filters, flag


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int
    longest: int


class DailyFilters(Filters):
    date = forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.HiddenInput,
        help_text="A day in UTC. By default, today.",
    )
    bots = flag("Bots' board", "The bots' own board.")

    @property
    def day(self) -> dt.date:
        asked: dt.date | None = self.cleaned_data["date"]
        return asked or today()


def today() -> dt.date:
    return timezone.now().date()


def challenge_on(game: AnyGame, day: dt.date) -> Challenge | None:
    """Today's is dealt when someone first asks for it, and the strongest bot starts on it."""
    found = Challenge.objects.filter(game=game.name, day=day).first()
    if found or day != today() or not game.solo_ranks:
        return found
    with transaction.atomic():
        deal = {"seed": f"{new_seed():032x}", "edition": default_edition(game)}
        challenge, is_new = Challenge.objects.get_or_create(game=game.name, day=day, defaults=deal)
        if is_new:
            _seat(challenge, Player.objects.bot(bots.levels(game.name)[-1]))
    return challenge


@transaction.atomic
def attempt_today(game: AnyGame, player: Player) -> Match:
    """Start the player's attempt, or give the one that they have under way."""
    if player.user is None:
        raise Forbidden("The daily challenge needs an account.")
    challenge = challenge_on(game, today())
    if challenge is None:
        raise Refusal(f"{game.title} has no solo game.", "no_solo")
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    match = (challenge.attempts.filter(player=player).first() or _seat(challenge, player)).match
    if match.is_over:
        raise Conflict(
            "You have had today's attempt. There is a new deal at midnight UTC.", "attempted"
        )
    return match


def mark_to_beat(challenge: Challenge) -> Attempt | None:
    marks = challenge.attempts.filter(player__kind=Player.Kind.BOT)
    return marks.select_related("player", "record").first()


def character_of(challenge: Challenge) -> Named | None:
    """Known once anyone has finished."""
    finished = challenge.attempts.exclude(record=None).values("record")[:1]
    played = (
        Placing.objects.filter(record=Subquery(finished))
        .values_list("character", flat=True)
        .first()
    )
    return next((each for each in challenge.rules.characters if each.id == played), None)


def board(challenge: Challenge | None, *, bots: bool = False) -> QuerySet[Attempt]:
    finished = Attempt.objects.filter(challenge=challenge, is_bot=bots, score__isnull=False)
    return ranked(finished, BEST_FIRST).select_related("record")


def may_open(attempt: Attempt, viewer: Player | None) -> bool:
    record = attempt.record
    return record is not None and (attempt.player == viewer or not record.is_hidden)


def streaks(game: AnyGame, player: Player | None) -> Streaks:
    """A streak is alive until a whole day passes with no finished attempt."""
    attempts = Attempt.objects.filter(player=player, challenge__game=game.name)
    alive = attempts.filter(challenge__day__gte=today() - dt.timedelta(days=1))
    current, longest = (
        each.aggregate(most=Max("streak"))["most"] or 0 for each in (alive, attempts)
    )
    return Streaks(current, longest)


def overdue_matches() -> list[int]:
    overdue = Match.objects.under_way().filter(hidden_until__lte=timezone.now())
    return list(Attempt.objects.filter(match__in=overdue).values_list("match", flat=True))


def expire(match_id: int) -> None:
    with locked(match_id) as table:
        if table.is_playing and not table.match.is_hidden:
            abort(table, "This daily challenge has closed, so the attempt ends without a score.")


def _seat(challenge: Challenge, player: Player) -> Attempt:
    terms = Terms(
        challenge.rules,
        rated=True,
        options=dict.fromkeys(challenge.rules.challenge_options, True),
        edition=challenge.edition,
        seed=int(challenge.seed, 16),
        hidden_until=challenge.expires_at,
    )
    match = open_table(player if player.user else None, [player], terms).match
    return challenge.attempts.create(player=player, is_bot=player.is_bot, match=match)
