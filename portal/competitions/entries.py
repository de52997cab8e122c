"""Entering, checking in and withdrawing, for oneself or as an organiser."""

from django.db.models import Max
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.membership import (
    add_guest,
    find_member,
    join_club,
    member_named,
    require_organiser,
)
from portal.competitions import ladders, leagues, pairings
from portal.competitions.announcements import log, tell
from portal.competitions.fixtures import forfeit
from portal.competitions.models import Competition, Entry, Fixture, LadderEvent
from portal.competitions.running import changing, organising, require_open
from portal.competitions.terms import LARGEST_DIVISION, most_entrants
from portal.matches.seating import player_named
from portal.refusals import Conflict, Refusal

Status = Entry.Status


def enter(competition: Competition, player: Player) -> Entry:
    """Sign up, reconfirm, or join the waiting list. An open club is joined on the way."""
    with changing(competition):
        join_club(competition.club, player)
        if not competition.takes_entries:
            raise Conflict("Entries have closed. An organiser can add a late entrant.", "not_open")
        entry = entry_for(competition, player)
        if entry.status == Status.WITHDRAWN and is_full(competition):
            entry.status, entry.entered_at = Status.WAITING, timezone.now()
            entry.checked_in = competition.is_checking_in
            entry.save()
        elif entry.status in (Status.WITHDRAWN, Status.ASKED):
            admit(competition, entry)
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
    with organising(competition, actor):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        entry = entry_for(competition, member_or_new_guest(competition, actor, player))
        if entry.is_active:
            raise Conflict(f"{entry} has entered already.")
        if division and not competition.is_league:
            raise Refusal("Only a league has divisions.")
        is_late = not competition.takes_entries
        if is_late:
            _admit_late(competition, entry, division)
        else:
            entry.division = division or entry.division
            admit(competition, entry)
            check_divisions(competition)
        text = "Added {player} as a late entrant." if is_late else "Entered {player}."
        log(competition, text, actor, player=entry.player, reason=reason)
        if entry.player != actor:
            tell(competition, [entry.player], "An organiser has entered you.")
    return entry


def check_in(competition: Competition, actor: Player | None, player: Player) -> None:
    if player != actor:
        require_organiser(competition.club, actor)
    with changing(competition):
        require_open(competition)
        if not competition.is_checking_in:
            raise Conflict("Check-in is not open.", "not_open")
        entry = existing_entry(competition, player)
        entry.checked_in = True
        entry.save()


def withdraw(
    competition: Competition, actor: Player | None, player: Player, *, reason: str = ""
) -> None:
    """Games in play and fixtures to come are forfeited. Results so far stand."""
    if player != actor:
        require_organiser(competition.club, actor)
    with changing(competition):
        if competition.is_over:
            raise Conflict(f"{competition} is over.", "not_running")
        entry = existing_entry(competition, player)
        entry.status, entry.checked_in = Status.WITHDRAWN, False
        entry.save()
        if player != actor:
            log(competition, "Withdrew {player}.", actor, player=player, reason=reason)
            tell(competition, [player], "An organiser has withdrawn you.")
        elif competition.is_running:
            log(competition, "{player} withdrew.", player=player)
        if competition.is_running:
            _leave_games(competition, entry)
        fill_from_waiting_list(competition)


def fill_from_waiting_list(competition: Competition) -> None:
    for entry in competition.entries.filter(status=Status.WAITING).in_order():
        if is_full(competition) or not competition.takes_entries:
            return
        was_checked_in = entry.checked_in
        admit(competition, entry)
        competition.entries.filter(pk=entry.pk).update(checked_in=was_checked_in)
        tell(competition, [entry.player], "A place has come free, and it is yours.")


def entrant_named(competition: Competition, name: str) -> Player:
    found = competition.entries.filter(player__handle=name).first()
    return found.player if found else member_named(competition.club, name)


def eligible_named(competition: Competition, name: str) -> Player:
    """An organiser's reach ends at the club's members and our own bots."""
    bot = player_named(competition.rules, name) if name.startswith("bot:") else None
    return bot or member_named(competition.club, name)


def member_or_new_guest(competition: Competition, actor: Player | None, name: str) -> Player:
    """Over the table, a name that the club does not know becomes a guest."""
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
        if division > most_entrants(competition) // 2:
            raise Refusal(f"There cannot be {division} divisions.")
        if placed.count(division) > LARGEST_DIVISION:
            raise Refusal(f"A division holds at most {LARGEST_DIVISION} players.")


def entry_for(competition: Competition, player: Player) -> Entry:
    """Their entry, or a new one that is not yet stored or admitted."""
    check_eligible(competition, player)
    found = competition.entries.filter(player=player).first()
    return found or Entry(competition=competition, player=player, status=Status.WITHDRAWN)


def existing_entry(competition: Competition, player: Player) -> Entry:
    entry = competition.entries.filter(player=player).exclude(status=Status.WITHDRAWN).first()
    if entry is None:
        raise Conflict(f"{player} is not entered.", "not_entered")
    return entry


def admit(competition: Competition, entry: Entry) -> None:
    if competition.entries.active().count() >= most_entrants(competition):
        raise Conflict(f"{competition} can take no more than {most_entrants(competition)}.")
    if entry.status == Status.WITHDRAWN:
        entry.entered_at = timezone.now()
    entry.status, entry.active_at = Status.ENTERED, timezone.now()
    entry.checked_in = competition.is_checking_in or bool(entry.player.level)
    if competition.is_running and entry.seed is None:
        entry.seed = (competition.entries.aggregate(last=Max("seed"))["last"] or 0) + 1
    entry.save()
    if competition.is_running and competition.is_ladder:
        ladders.note(competition, LadderEvent.Kind.JOIN, [entry])


def is_full(competition: Competition) -> bool:
    return competition.entries.placed().count() >= (
        competition.capacity or most_entrants(competition)
    )


def _admit_late(competition: Competition, entry: Entry, division: int | None) -> None:
    is_new = entry.seed is None
    is_fresh = not pairings.has_play_begun(competition)
    if competition.is_ladder:
        raise Conflict("The ladder has closed.", "not_open")
    if competition.is_knockout and not is_fresh:
        raise Conflict(
            "A knockout takes nobody once play has begun, as they would skip a round. "
            "Put them in a seat as a substitute instead."
        )
    if competition.is_league and is_new:
        if division and not competition.entries.seeded().filter(division=division).exists():
            raise Refusal(f"There is no division number {division}.")
        entry.division = division or leagues.division_for_latecomer(competition)
    admit(competition, entry)
    check_divisions(competition)
    if competition.is_league:
        if not entry.sides.exists():
            leagues.add_catch_up_games(competition, entry)
    elif competition.is_knockout:
        pairings.redraw_from(competition, competition.rounds.get(number=1))
    elif not entry.sides.filter(fixture__round__started=False).exists():
        pairings.redraw_unstarted(competition)


def _leave_games(competition: Competition, entry: Entry) -> None:
    theirs = competition.fixtures.filter(sides__entry=entry)
    for fixture in theirs.in_play().listed():
        forfeit(competition, fixture, entry)
    if competition.is_ladder:
        for fixture in theirs.filter(status=Fixture.Status.PROPOSED):
            ladders.leave_challenge(competition, fixture, [entry])
        ladders.note(competition, LadderEvent.Kind.LEAVE, [entry])
    elif competition.is_drawn_by_results and theirs.filter(round__started=False).exists():
        pairings.redraw_unstarted(competition)
