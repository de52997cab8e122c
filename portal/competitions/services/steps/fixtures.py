"""Starts single games, takes in their results, and settles, voids or reopens them."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from engine.game import FIRST_SEAT_STARTS
from portal.competitions import log_lines
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.outcomes import Outcome, shared, stored, to_json, undisputed_part
from portal.competitions.services.steps import recording
from portal.competitions.services.steps.announcements import announce_result, log
from portal.matches.models import Match, Seat
from portal.matches.services import moderation
from portal.matches.services.seating import Terms, open_table
from portal.records.models import Departure, Record
from portal.records.services import void_for_club


def start_fixture(competition: Competition, fixture: Fixture) -> None:
    """Start a game, and online open its table. Players who have withdrawn forfeit it."""
    for side in fixture.sides.all():
        if not side.entry.is_active:
            side.absent = side.withdrew = True
            side.save()
    if fixture.is_bye:
        return
    fixture.status = Fixture.Status.PLAYING
    fixture.deadline = (competition.paused_at or timezone.now()) + competition.round_length
    players = [side.player for side in fixture.seated()]
    if len(players) < 2:
        settle(competition, fixture, shared(fixture))
        return
    if not competition.over_the_table:
        # Pairings balance who has the first seat. In a challenge, the game picks who starts.
        terms = Terms(
            competition.rules,
            rated=competition.rated,
            options={**competition.options, FIRST_SEAT_STARTS.id: fixture.challenger_id is None},
            edition=competition.edition,
            clock=competition.clock,
            club=competition.club,
            arranged=True,
        )
        fixture.match = open_table(None, players, terms).match
        if competition.paused_at:
            moderation.set_paused(fixture.match.pk, True)
    fixture.save()


def collect(competition: Competition, fixture: Fixture) -> None:
    """Copy the result of a fixture's match or record into the fixture, if there is one."""
    if fixture.is_in_play and fixture.match_id:
        excused = [number for number, side in enumerate(fixture.seated()) if side.withdrew]
        moderation.end_if_deserted(fixture.match_id, excused)
        match = Match.objects.select_related("record").get(pk=fixture.match_id)
        if not match.is_over:
            return
        fixture.record = match.record
        if match.record is None and not match.seats.filter(left_at=None).exists():
            _conclude(competition, fixture, [Outcome(None) for _ in fixture.sides.all()])
            return
    elif fixture.record_id:
        fixture.record = Record.objects.get(pk=fixture.record_id)
    else:
        return
    if fixture.record is None or fixture.record.is_void_for_club:
        _conclude(competition, fixture, None)
        return
    outcomes = map(recording.outcome_of, fixture.record.placings.all())
    earned = dict(zip(fixture.seated(), outcomes, strict=True))
    _conclude(competition, fixture, [earned.get(s, Outcome(None)) for s in fixture.sides.all()])


def settle(competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome]) -> None:
    """Give a fixture this result, one outcome for each side, and make its record agree."""
    by_side = dict(zip(fixture.sides.all(), outcomes, strict=True))
    if competition.over_the_table:
        for side, outcome in by_side.items():
            side.absent = outcome.place is None
    seated = [by_side[side] for side in fixture.seated()]
    if competition.over_the_table:
        recording.record_table_game(competition, fixture, seated)
    elif fixture.match_id:
        if fixture.is_in_play:
            moderation.end_by_ruling(fixture.match_id, [outcome.place for outcome in seated])
        recording.record_ruling(competition, fixture, seated)
    _conclude(competition, fixture, outcomes)


def void(competition: Competition, fixture: Fixture, reason: str) -> None:
    _close_table(fixture)
    if fixture.record:
        void_for_club(fixture.record, reason or "Voided by an organiser")
    _conclude(competition, fixture, None)


def reopen(competition: Competition, fixture: Fixture) -> None:
    """Reset a fixture to before its start. Online, it will get a new table and a new deal."""
    _close_table(fixture)
    recording.discard(fixture, "It is to be played again")
    fixture.reports.all().delete()
    competition.ladder_events.filter(fixture=fixture).delete()
    fixture.status, fixture.version = Fixture.Status.PLANNED, fixture.version + 1
    fixture.match = fixture.reporter = fixture.deadline = fixture.finished_at = None
    fixture.reminded = fixture.disputed = fixture.begun = False
    fixture.extension, fixture.voided_result = timedelta(0), []
    fixture.save()
    for side in fixture.sides.all():
        side.place = side.score = side.substitute = None
        side.absent, side.withdrew, side.forfeit = False, False, ""
        side.save()


def forfeit(
    competition: Competition, fixture: Fixture, entry: Entry, *, by_choice: bool = False
) -> None:
    """Take an entrant who has withdrawn out of a game in play.

    A game that is already reported, or in which a substitute has the seat, is left alone.
    Withdrawing by choice after making a move counts as resigning, which `reinstate` does not undo.
    """
    side = fixture.side_of(entry.player)
    if side is None or fixture.status != Fixture.Status.PLAYING:
        return
    side.withdrew = not (by_choice and _took_part(_seats(fixture).get(side)))
    side.absent = fixture.match_id is None
    side.save()
    if fixture.match_id:
        departure = Departure.RESIGNED if by_choice else Departure.FORFEITED
        is_out = moderation.forfeit(fixture.match_id, entry.player, departure)
        if not is_out:  # They had left the game already.
            side.withdrew = False
            side.save()
        collect(competition, fixture)
    elif len(fixture.seated()) < 2:
        settle(competition, fixture, shared(fixture))


def reinstate(competition: Competition, entry: Entry) -> None:
    """Give a returning entrant the games that they forfeited by withdrawing, in unfinished rounds.

    A game that the others have played to its end without them stands.
    """
    lost = competition.fixtures.filter(sides__entry=entry, sides__withdrew=True)
    for fixture in lost.exclude(round__finished=True).listed():
        side = next(side for side in fixture.sides.all() if side.entry_id == entry.pk)
        is_playing = fixture.status == Fixture.Status.PLAYING
        if fixture.has_result:
            is_walkover = sum(each.place is not None for each in fixture.sides.all()) < 2
            if is_walkover and side.place is None and fixture.round_id:
                reopen(competition, fixture)
        elif is_playing and fixture.match_id and side.absent:
            if not any(seat.has_moved for seat in _seats(fixture).values()):
                reopen(competition, fixture)
        elif is_playing or fixture.is_bye:
            if fixture.match_id:
                moderation.reinstate(fixture.match_id, side.player)
            side.absent = side.withdrew = False
            side.save()


def settle_overdue(competition: Competition, fixture: Fixture) -> None:
    """Apply the competition's stated rule to a game that has passed its deadline."""
    if fixture.status == Fixture.Status.REPORTED and (outcomes := undisputed_part(fixture)):
        line = log_lines.PLACES_STAND if fixture.disputed else log_lines.REPORT_STANDS
        log(competition, line(game=fixture), about=fixture)
        settle(competition, fixture, outcomes)
        return
    if fixture.match_id:
        if no_shows := moderation.forfeit_no_shows(fixture.match_id):
            log(competition, log_lines.NO_SHOWS(game=fixture, players=no_shows), about=fixture)
        collect(competition, fixture)
        if not fixture.is_in_play:
            return
    rule = Competition.Unfinished(competition.unfinished)
    log(competition, log_lines.UNFINISHED(game=fixture, rule=rule.label), about=fixture)
    if rule == Competition.Unfinished.VOID:
        void(competition, fixture, "Unfinished at its deadline")
    elif fixture.match_id:
        play_out = rule == Competition.Unfinished.PLAYED_OUT
        moderation.end_at_deadline(fixture.match_id, play_out=play_out)
        collect(competition, fixture)
    else:
        _conclude(competition, fixture, shared(fixture))


def _close_table(fixture: Fixture) -> None:
    """Cancel the fixture's match. If it has just ended by itself, link its record instead."""
    if fixture.is_in_play and fixture.match_id:
        moderation.cancel(fixture.match_id)
        fixture.record = Record.objects.filter(match=fixture.match_id).first()


def _seats(fixture: Fixture) -> dict[Side, Seat]:
    if fixture.match_id is None:
        return {}
    seats = Seat.objects.filter(match=fixture.match_id).select_related("player")
    return dict(zip(fixture.seated(), seats, strict=True))


def _took_part(seat: Seat | None) -> bool:
    return seat is not None and moderation.has_played(seat)


def _why_forfeited(side: Side, seat: Seat | None) -> str:
    if _took_part(seat):
        return Side.Forfeit.LEFT
    if side.withdrew:
        return Side.Forfeit.WITHDRAWN
    has_resigned = seat is not None and seat.departure == Departure.RESIGNED
    return Side.Forfeit.LEFT if has_resigned else Side.Forfeit.NO_SHOW


def _conclude(
    competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome] | None
) -> None:
    """Store a result, or with None mark the game void. Announce it if anything has changed."""
    before, corrected = (fixture.status, stored(fixture)), not fixture.is_pending
    if outcomes is not None or fixture.has_result:
        fixture.voided_result = to_json(stored(fixture)) if outcomes is None else []
    fixture.status = Fixture.Status.VOID if outcomes is None else Fixture.Status.FINISHED
    fixture.finished_at = fixture.finished_at or timezone.now()
    sides, seats = list(fixture.sides.all()), _seats(fixture)
    for side, outcome in zip(sides, outcomes or [Outcome(None)] * len(sides), strict=True):
        side.place, side.score = outcome.place, outcome.score
        has_forfeited = fixture.has_result and side.place is None
        side.forfeit = _why_forfeited(side, seats.get(side)) if has_forfeited else ""
    players = sum(bool(side.place) or _took_part(seats.get(side)) for side in sides)
    fixture.begun = fixture.has_result and fixture.record is not None and players > 1
    is_news = (fixture.status, stored(fixture)) != before
    fixture.version += is_news
    fixture.save()
    Side.objects.bulk_update(sides, ["place", "score", "absent", "forfeit"])
    if not is_news:
        return
    announce_result(competition, fixture, corrected=corrected)
    competition.format.on_result(fixture, corrected=corrected)
