"""Entering, checking in and withdrawing, for oneself or as an organiser."""

from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.services.guests import add_guest
from portal.clubs.services.membership import find_member, join_club, member_named, require_organiser
from portal.competitions import log_lines, notices
from portal.competitions.algorithms.divisions import LARGEST_DIVISION
from portal.competitions.models import Competition, Entry
from portal.competitions.queries.lookups import ended_by_withdrawal, former_members
from portal.competitions.services.lifecycle import locked, locked_for_organiser, require_open
from portal.competitions.services.steps import finishing
from portal.competitions.services.steps.admissions import admit, store
from portal.competitions.services.steps.announcements import log, notify
from portal.competitions.services.steps.fixtures import forfeit, reinstate
from portal.core.exceptions import Conflict, Refusal
from portal.matches.services.seating import player_named

Status = Entry.Status


def enter(competition: Competition, player: Player) -> Entry:
    """Sign up, reconfirm, join the waiting list, or come back after missing two rounds.

    If the club is open and the player is not a member, they join it too.
    """
    with locked(competition):
        join_club(competition.club, player)
        entry = entry_for(competition, player)
        if entry.dropped and competition.is_running:
            admit_late(competition, entry)
            log(competition, log_lines.CAME_BACK(player=player))
        elif not competition.takes_entries:
            if not (entry.is_active and competition.is_running):  # Coming back was sent twice.
                raise Conflict(
                    "Entries have closed. An organiser can add a late entrant.", "not_open"
                )
        elif entry.status == Status.WITHDRAWN and is_full(competition):
            entry.status, entry.entered_at = Status.WAITING, timezone.now()
            entry.checked_in = competition.is_checking_in
            entry.save()
        elif entry.status in (Status.WITHDRAWN, Status.ASKED):
            admit(competition, [entry])
    return entry


def add_entrant(
    competition: Competition,
    actor: Player | None,
    *,
    player: str,
    division: int | None = None,
    reason: str = "",
) -> Entry:
    """Enter someone, even past the cap or after the start. Missed rounds earn nothing."""
    with locked_for_organiser(competition, actor):
        entry = entry_for(competition, member_or_new_guest(competition, actor, player))
        if entry.pk and ended_by_withdrawal(competition).filter(pk=entry.pk).exists():
            finishing.put_back_under_way(competition)
            take_out_former_members(competition)
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        if entry.is_active:
            raise Conflict(f"{entry} has entered already.")
        if division and not competition.format.has_divisions:
            raise Refusal("Only a league has divisions.")
        if competition.takes_entries:
            line = log_lines.ENTERED
            entry.division = division or entry.division
            admit(competition, [entry])
            check_divisions(competition)
        else:
            line = log_lines.ENTERED_LATE if entry.seed is None else log_lines.ENTERED_AGAIN
            admit_late(competition, entry, division)
        log(competition, line(player=entry.player), actor, reason=reason)
        if entry.player != actor:
            notify(competition, [entry.player], notices.ENTERED, actor=actor)
    return entry


def check_in(competition: Competition, actor: Player | None, player: Player) -> None:
    if player != actor:
        require_organiser(competition.club, actor)
    with locked(competition):
        require_open(competition)
        if not competition.is_checking_in:
            raise Conflict("Check-in is not open.", "not_open")
        entry = existing_entry(competition, player)
        entry.checked_in = True
        entry.save()


def withdraw(
    competition: Competition, actor: Player | None, player: Player, *, reason: str = ""
) -> None:
    """Withdraw a player, who forfeits the games in play and to come. Past results stand."""
    if player != actor:
        require_organiser(competition.club, actor)
    with locked(competition):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        entry = existing_entry(competition, player)
        if player != actor:
            log(competition, log_lines.WITHDRAWN(player=player), actor, reason=reason)
            notify(competition, [player], notices.WITHDRAWN, actor=actor)
        elif competition.is_running:
            log(competition, log_lines.WITHDREW(player=player))
        take_out(competition, entry, by_choice=player == actor)
        fill_from_waiting_list(competition)


def take_out(competition: Competition, entry: Entry, *, by_choice: bool = False) -> None:
    """Withdraw an entry, and take it out of its games."""
    entry.status, entry.checked_in = Status.WITHDRAWN, False
    entry.save()
    if competition.is_running and entry.seed is not None:
        _leave_games(competition, entry, by_choice=by_choice)


def take_out_former_members(competition: Competition) -> None:
    """Withdraw those who left the club, or were banned, while the competition was over."""
    for entry in former_members(competition):
        take_out(competition, entry)


def fill_from_waiting_list(competition: Competition) -> None:
    if not competition.takes_entries:
        return
    waiting = competition.entries.filter(status=Status.WAITING).in_order()
    coming = list(waiting[: _free_places(competition)])
    checked_in = [entry.checked_in for entry in coming]
    admit(competition, coming)
    for entry, was_checked_in in zip(coming, checked_in, strict=True):
        entry.checked_in = was_checked_in
    store(coming, ["checked_in"])
    notify(competition, [entry.player for entry in coming], notices.PLACE_FREE)


def entrant_named(competition: Competition, name: str) -> Player:
    found = competition.entries.filter(player__handle=name).first()
    return found.player if found else member_named(competition.club, name)


def eligible_named(competition: Competition, name: str) -> Player:
    """The club member or site bot of this name. An organiser can enter nobody else."""
    bot = player_named(competition.rules, name) if name.startswith("bot:") else None
    return bot or member_named(competition.club, name)


def member_or_new_guest(competition: Competition, actor: Player | None, name: str) -> Player:
    """As `eligible_named`, but over the table an unknown name is added to the club as a guest."""
    if competition.over_the_table and not find_member(competition.club, name):
        return add_guest(competition.club, actor, name).player
    return eligible_named(competition, name)


def check_eligible(competition: Competition, player: Player) -> None:
    if player.is_bot and not competition.allow_bots:
        raise Refusal(f"{competition} does not allow bots.")
    if not (player.user or player.level or competition.over_the_table):
        raise Refusal(f"{player} is a guest, and can only play over the table.")


def check_divisions(competition: Competition) -> None:
    placed = list(competition.entries.placed().values_list("division", flat=True))
    for division in filter(None, set(placed)):
        if division > competition.format.most_entrants // 2:
            raise Refusal(f"There cannot be {division} divisions.")
        if placed.count(division) > LARGEST_DIVISION:
            raise Refusal(f"A division holds at most {LARGEST_DIVISION} players.")


def entry_for(competition: Competition, player: Player) -> Entry:
    """The player's entry, or a new one that is not yet saved or admitted."""
    check_eligible(competition, player)
    found = competition.entries.filter(player=player).first()
    return found or Entry(competition=competition, player=player, status=Status.WITHDRAWN)


def existing_entry(competition: Competition, player: Player) -> Entry:
    entry = competition.entries.filter(player=player).exclude(status=Status.WITHDRAWN).first()
    if entry is None:
        raise Conflict(f"{player} is not entered.", "not_entered")
    return entry


def is_full(competition: Competition) -> bool:
    return not _free_places(competition)


def admit_late(competition: Competition, entry: Entry, division: int | None = None) -> None:
    """Fit a newcomer, or someone who had withdrawn, into a competition that is under way."""
    is_new = entry.seed is None
    competition.format.before_late_entry(entry, division)
    admit(competition, [entry])
    check_divisions(competition)
    if not is_new:
        reinstate(competition, entry)
    competition.format.after_late_entry(entry)


def _free_places(competition: Competition) -> int:
    places = competition.capacity or competition.format.most_entrants
    return max(places - int(competition.entries.placed().count()), 0)


def _leave_games(competition: Competition, entry: Entry, *, by_choice: bool) -> None:
    theirs = competition.fixtures.filter(sides__entry=entry)
    for fixture in theirs.in_play().listed():
        forfeit(competition, fixture, entry, by_choice=by_choice)
    competition.format.on_withdrawn(entry)
