"""Setting a competition up, starting it and calling it off."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notices import notify
from portal.clubs import discord
from portal.clubs.membership import require_organiser
from portal.clubs.models import Club
from portal.competitions import terms
from portal.competitions.announcements import log, tell_entrants
from portal.competitions.entries import fill_from_waiting_list
from portal.competitions.fixtures import void
from portal.competitions.models import Competition, Entry, Fixture, Round
from portal.competitions.running import (
    advance,
    organising,
    require_open,
    require_running,
    start,
    starting_field,
    waiting_round,
)
from portal.hosting import limits
from portal.records.editions import choose_edition
from portal.refusals import Conflict, Refusal

FIXED = {"kind", "game"}
CHANGEABLE_WHILE_RUNNING = {
    "name",
    "description",
    "round_length",
    "round_break",
    "repeats",
    "season_break",
    "ends_at",
    "reach",
    "open_challenges",
    "answer_within",
    "rematch_after",
    "idle_after",
    "drop_rungs",
}


def draft(club: Club, **settings: Any) -> Competition:
    """A competition with these settings, checked but not stored. None asks for the usual value."""
    competition = Competition(club=club, kind=settings["kind"], game=settings["game"])
    unset = dict.fromkeys([*terms.usual_settings(competition), "edition"])
    _apply(competition, unset | settings)
    return competition


@transaction.atomic
def create_competition(club: Club, actor: Player | None, **settings: Any) -> Competition:
    require_organiser(club, actor)
    competition = draft(club, **settings)
    limits.FOUNDINGS.spend(actor and actor.pk)
    _check_times(settings)
    if competition.is_ladder:
        competition.starts_at = competition.starts_at or timezone.now()
    competition.save()
    log(competition, "Set it up.", actor)
    text, path = f"{competition} is open for entries.", competition.get_absolute_url()
    notify((p for p in club.players() if p != actor), f"{club}: {text}", path, email=False)
    discord.post(club, text, [], path)
    advance(competition)
    return competition


def change_competition(competition: Competition, actor: Player | None, **settings: Any) -> None:
    with organising(competition, actor):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        before = {name: getattr(competition, name) for name in settings}
        if any(settings[name] != before[name] for name in FIXED & settings.keys()):
            raise Refusal("The kind and the game cannot be changed. Set up another instead.")
        _apply(competition, settings)
        changed = {name for name in settings if getattr(competition, name) != before[name]}
        if competition.is_running and (settled := changed - CHANGEABLE_WHILE_RUNNING):
            raise Conflict(f"It has begun, so these are settled: {_listed(settled)}.", "not_open")
        _check_times({name: settings[name] for name in changed})
        _check_entrants(competition)
        if "starts_at" in changed and competition.starts_at:
            competition.check_in_announced = False
            tell_entrants(competition, "It now begins", competition.starts_at)
        if changed:
            log(competition, f"Changed the settings: {_listed(changed)}.", actor)
        fill_from_waiting_list(competition)


def start_now(competition: Competition, actor: Player | None) -> None:
    """Begin the competition, or cut short the break before a round."""
    with organising(competition, actor):
        if round := waiting_round(competition):
            _start_round_early(round, actor)
            return
        require_open(competition)
        field = starting_field(competition)
        if len(field) < 2 and not competition.is_ladder:
            who = "have checked in" if competition.is_checking_in else "have entered"
            raise Conflict(f"It cannot begin until two players {who}.", "too_few")
        log(competition, "Started it.", actor)
        start(competition, field)


def close_ladder(ladder: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Take no more challenges. It finishes when the games in play have."""
    with organising(ladder, actor):
        require_running(ladder)
        if not ladder.is_ladder:
            raise Refusal("Only a ladder is closed. The others end with their last round.")
        ladder.ends_at = timezone.now()
        log(ladder, "Closed the ladder to new challenges.", actor, reason=reason)


def cancel(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Finished games keep their records. Those in play are called off."""
    with organising(competition, actor):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        for fixture in competition.fixtures.in_play().listed():
            void(competition, fixture, "Its competition was cancelled")
        competition.rounds.filter(started=False).delete()
        competition.fixtures.filter(status=Fixture.Status.PROPOSED).delete()
        competition.status, competition.paused_at = Competition.Status.CANCELLED, None
        competition.ends_at = timezone.now()
        log(competition, "Cancelled it.", actor, reason=reason)
        tell_entrants(competition, "It is cancelled.")


def _start_round_early(round: Round, actor: Player | None) -> None:
    competition = round.competition
    if competition.paused_at:
        raise Conflict("The clocks are paused. Restart them first.")
    round.starts_at = timezone.now()
    round.save()
    log(competition, f"Started {str(round).lower()} early.", actor)
    tell_entrants(competition, f"{round} begins now.")


def _apply(competition: Competition, settings: Mapping[str, Any]) -> None:
    derived = terms.usual_settings(competition).keys()
    unset = {name for name in derived & settings.keys() if settings[name] in (None, "", [])}
    for name, value in settings.items():
        if name == "edition":
            if not value or value != competition.edition_id:
                competition.edition = choose_edition(competition.rules, value)
        else:
            setattr(competition, name, None if name in unset else value)
    terms.check_table(competition)
    competition.options = {option: True for option, is_on in competition.options.items() if is_on}
    usual = terms.usual_settings(competition)
    for name in unset:
        setattr(competition, name, usual[name])
    terms.check(competition)


def _check_times(settings: Mapping[str, Any]) -> None:
    now = timezone.now()
    for name, label in (("starts_at", "start"), ("ends_at", "end")):
        if settings.get(name) and not now < settings[name] < now + 10 * terms.YEAR:
            raise Refusal(f"The {label} must be in the future, and within ten years.", "invalid")


def _check_entrants(competition: Competition) -> None:
    for entry in competition.entries.exclude(status=Entry.Status.WITHDRAWN).in_order():
        if entry.player.is_bot and not competition.allow_bots:
            raise Conflict(f"{entry} is a bot. Withdraw it first.")
        if entry.player.kind == Player.Kind.GUEST and not competition.over_the_table:
            raise Conflict(f"{entry} is a guest, who cannot play online. Withdraw them first.")


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(name.replace("_", " ") for name in names))
