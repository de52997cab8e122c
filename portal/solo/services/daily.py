"""Starts and closes the daily challenge: one seed for everybody, and one attempt each."""

import datetime as dt

from django.db import transaction
from django.utils import timezone

from engine.chance import new_seed
from games import AnyGame
from portal.accounts.models import Player
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.matches.models import Match
from portal.matches.services import sealing
from portal.matches.site_time import site_time
from portal.records.editions import default_edition
from portal.solo.models import Attempt, Challenge
from portal.solo.queries.daily import today

SHORTEST_DELAY = dt.timedelta(minutes=1)
"""Downtime shorter than this does not extend a challenge."""


def challenge_on(game: AnyGame, day: dt.date) -> Challenge | None:
    """Return the day's challenge, if there is one.

    Today's is created on the first request for it, and the strongest bot then starts its attempt.
    """
    found = Challenge.objects.filter(game=game.name, day=day).first()
    if found or day != today() or not game.solo_ranks:
        return found
    with transaction.atomic():
        deal = {"seed": f"{new_seed():032x}", "edition": default_edition(game)}
        challenge, is_new = Challenge.objects.get_or_create(game=game.name, day=day, defaults=deal)
        if is_new:
            time_left = challenge.expires_at - timezone.now()
            challenge.deadline = site_time() + time_left.total_seconds()
            challenge.save()
            _start_attempt(challenge, sealing.par_player(game))
    return challenge


@transaction.atomic
def attempt_today(game: AnyGame, player: Player) -> Match:
    """Start the player's attempt at today's challenge, or return the one in progress."""
    if player.user is None:
        raise Forbidden("The daily challenge needs an account.")
    challenge = challenge_on(game, today())
    if challenge is None:
        raise Refusal(f"{game.title} has no solo game.", "no_solo")
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    match = (
        challenge.attempts.filter(player=player).first() or _start_attempt(challenge, player)
    ).match
    if match.is_over:
        raise Conflict(
            "You have had today's attempt. There is a new deal at midnight UTC.", "attempted"
        )
    return match


def make_up_for_downtime() -> None:
    """Extend challenges that people are still playing by the time that the site was down.

    The seed stays secret for as much longer.
    """
    playing = Attempt.objects.filter(match__status=Match.Status.PLAYING, player__user__isnull=False)
    for challenge in Challenge.objects.filter(pk__in=playing.values("challenge")):
        if challenge.deadline is None:
            continue
        closes_at = timezone.now() + dt.timedelta(seconds=challenge.deadline - site_time())
        if closes_at - challenge.expires_at > SHORTEST_DELAY:
            _postpone(challenge, closes_at)


@transaction.atomic
def _postpone(challenge: Challenge, closes_at: dt.datetime) -> None:
    challenge.delay += closes_at - challenge.expires_at
    challenge.save(update_fields=["delay"])
    sealing.move_seal(Match.objects.filter(pk__in=challenge.attempts.values("match")), closes_at)


def overdue_matches() -> list[int]:
    """Return the ids of the matches still in progress whose challenge has closed."""
    overdue = Match.objects.under_way().filter(hidden_until__lte=timezone.now())
    return list(Attempt.objects.filter(match__in=overdue).values_list("match", flat=True))


@transaction.atomic
def expire(match_id: int) -> None:
    """Abort an attempt if it is still in progress and its challenge has closed."""
    if Match.objects.select_for_update().filter(pk=match_id, hidden_until__lte=timezone.now()):
        reason = "This daily challenge has closed, so the attempt ends without a score."
        sealing.end_unfinished(match_id, reason)


def _start_attempt(challenge: Challenge, player: Player) -> Attempt:
    deal = sealing.SharedDeal(
        game=challenge.rules,
        seed=challenge.seed,
        edition=challenge.edition,
        sealed_until=challenge.expires_at,
    )
    match = sealing.open_attempt(deal, player)
    return challenge.attempts.create(player=player, is_bot=player.is_bot, match=match)
