"""Setting a competition up, changing its settings and starting it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.names import clean_name
from portal.clubs.models import Club
from portal.clubs.services import discord
from portal.clubs.services.membership import require_organiser
from portal.competitions import log_lines, notices
from portal.competitions.durations import YEAR
from portal.competitions.formats.settings import settings_of_all_formats
from portal.competitions.models import Competition, Entry, Round
from portal.competitions.services import validation
from portal.competitions.services.entries import fill_from_waiting_list
from portal.competitions.services.lifecycle import (
    advance,
    continue_briefly,
    locked_for_organiser,
    require_open,
    require_running,
)
from portal.competitions.services.steps import seasons
from portal.competitions.services.steps.announcements import log, notify_entrants
from portal.competitions.services.steps.starting import start, starting_field
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Refusal
from portal.records.editions import choose_edition

FIXED = {"kind", "game"}


def changeable_while_running() -> set[str]:
    """The names of the settings that can still change after the start."""
    settings = settings_of_all_formats()
    own = {name for name, setting in settings.items() if setting.can_change_while_running}
    return own | {"name", "description", "round_length"}


def draft(club: Club, **settings: Any) -> Competition:
    """An unsaved competition with these settings, checked. A setting of None takes its default."""
    competition = Competition(club=club, kind=settings["kind"], game=settings["game"])
    if competition.format.seat_counts() == [1]:
        competition.seats = 1
    unset = dict.fromkeys([*competition.format.usual_settings(), "edition"])
    _apply(competition, unset | settings)
    return competition


@transaction.atomic
def create_competition(club: Club, actor: Player | None, **settings: Any) -> Competition:
    require_organiser(club, actor)
    competition = draft(club, **settings)
    ratelimit.FOUNDINGS.spend(actor and actor.pk)
    _check_times(settings)
    return open_for_entries(competition, actor)


@transaction.atomic
def open_for_entries(competition: Competition, actor: Player | None = None) -> Competition:
    """Save a draft, and tell the club. The caller has checked that it may be set up."""
    club = competition.club
    if competition.format.starts_when_created:
        competition.starts_at = competition.starts_at or timezone.now()
    competition.save()
    log(competition, log_lines.CREATED() if actor else log_lines.CREATED_BY_SITE(), actor)
    path, members = competition.get_absolute_url(), club.players()
    notices.OPENED.send(
        (member for member in members if member != actor),
        path,
        actor=actor,
        club=club,
        competition=competition,
    )
    discord.post(club, f"{competition} is open for entries.", [], path)
    advance(competition)
    return competition


def change_competition(competition: Competition, actor: Player | None, **settings: Any) -> None:
    with locked_for_organiser(competition, actor):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        before = {name: competition.format.setting(name) for name in settings}
        if any(settings[name] != before[name] for name in FIXED & settings.keys()):
            raise Refusal("The kind and the game cannot be changed. Set up another instead.")
        _apply(competition, settings)
        changed = {name for name in settings if competition.format.setting(name) != before[name]}
        if competition.is_running and (settled := changed - changeable_while_running()):
            raise Conflict(f"It has begun, so these are settled: {_listed(settled)}.", "not_open")
        _check_times({name: settings[name] for name in changed})
        _check_entrants(competition)
        if "starts_at" in changed and competition.starts_at:
            competition.check_in_announced = False
            notify_entrants(competition, notices.RESCHEDULED, when=competition.starts_at)
        if changed:
            log(competition, log_lines.CHANGED(settings=_listed(changed)), actor)
        fill_from_waiting_list(competition)


def start_now(competition: Competition, actor: Player | None) -> None:
    """Begin the competition, or cut short the break before a round."""
    with locked_for_organiser(competition, actor):
        if round := competition.waiting_round():
            _start_round_early(round, actor)
        else:
            _start(competition, actor)
    continue_briefly(competition)


def open_next_season(season: Competition, actor: Player | None) -> None:
    """Open another season by hand, for a series that had stopped repeating."""
    with locked_for_organiser(season, actor):
        if not can_open_next_season(season):
            raise Conflict("Only the last season, once it is over, can be followed by more.")
        following = seasons.open_next_season(season)
        log(season, log_lines.OPENED_NEXT_SEASON(season=following.season), actor)


def can_open_next_season(season: Competition) -> bool:
    is_finished = season.status == Competition.Status.FINISHED
    return season.format.has_seasons and is_finished and season.next_season() is None


def close_ladder(ladder: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Stop taking challenges. The ladder finishes when the games in play have ended."""
    with locked_for_organiser(ladder, actor):
        require_running(ladder)
        if not ladder.format.has_set_end:
            raise Refusal("Only a ladder is closed. The others end with their last round.")
        ladder.ends_at = timezone.now()
        log(ladder, log_lines.CLOSED_LADDER(), actor, reason=reason)


def _start(competition: Competition, actor: Player | None) -> None:
    require_open(competition)
    field = starting_field(competition)
    if len(field) < competition.format.fewest_entrants:
        who = "checked in" if competition.is_checking_in else "entered"
        fewest = "two players have" if competition.format.fewest_entrants > 1 else "someone has"
        raise Conflict(f"It cannot begin until {fewest} {who}.", "too_few")
    log(competition, log_lines.STARTED(), actor)
    start(competition, field)


def _start_round_early(round: Round, actor: Player | None) -> None:
    competition = round.competition
    if competition.paused_at:
        raise Conflict("The clocks are paused. Restart them first.")
    round.starts_at = timezone.now()
    round.save()
    log(competition, log_lines.STARTED_ROUND(round=str(round).lower()), actor)
    notify_entrants(competition, notices.ROUND_BEGINS, round=round)


def _apply(competition: Competition, settings: Mapping[str, Any]) -> None:
    """Set the settings, fill in the defaults of those left empty, and check the whole."""
    derived = competition.format.usual_settings().keys()
    unset = {name for name in derived & settings.keys() if settings[name] in (None, "", [])}
    for name, value in settings.items():
        if name == "edition":
            if not value or value != competition.edition_id:
                competition.edition = choose_edition(competition.rules, value)
        elif name == "name":
            competition.name = value if value == competition.name else clean_name(value)
        else:
            competition.format.change_setting(name, None if name in unset else value)
    validation.check_table(competition)
    competition.rated &= competition.seats > 1  # A solo game has no Elo.
    competition.options = {option: True for option, is_on in competition.options.items() if is_on}
    usual = competition.format.usual_settings()
    for name in unset:
        competition.format.change_setting(name, usual[name])
    validation.check(competition)


def _check_times(settings: Mapping[str, Any]) -> None:
    now = timezone.now()
    for name, label in (("starts_at", "start"), ("ends_at", "end")):
        if settings.get(name) and not now < settings[name] < now + 10 * YEAR:
            raise Refusal(f"The {label} must be in the future, and within ten years.", "invalid")


def _check_entrants(competition: Competition) -> None:
    for entry in competition.entries.exclude(status=Entry.Status.WITHDRAWN).in_order():
        if entry.player.is_bot and not competition.allow_bots:
            raise Conflict(f"{entry} is a bot. Withdraw it first.")
        if entry.player.kind == Player.Kind.GUEST and not competition.over_the_table:
            raise Conflict(f"{entry} is a guest, who cannot play online. Withdraw them first.")


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(name.replace("_", " ") for name in names))
