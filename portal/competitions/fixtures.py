"""A fixture's life: seated, played, settled. All of it runs under the competition's lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone

import bots
from engine import State
from engine.chance import derive_seed
from engine.game import FIRST_SEAT_STARTS
from engine.results import places_by
from portal.competitions.announcements import announce_result, log
from portal.competitions.models import Competition, Entry, Fixture, LadderEvent, Round, Side
from portal.matches import refereeing
from portal.matches.locking import locked
from portal.matches.models import STAND_IN, Match
from portal.matches.seating import Terms, open_table
from portal.records.keeping import Draft, correct_record, keep_records, void_records
from portal.records.models import Placing, Record


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one side did. Without a place, it forfeits."""

    place: int | None
    score: int | None = None


def add_fixture(
    round: Round,
    number: int,
    entries: Sequence[int],
    *,
    division: int | None = None,
    lines: Mapping[int, int] | None = None,
) -> Fixture:
    """Plan a table for these entries, in seat order. One entry alone has a bye."""
    status = Fixture.Status.PLANNED if len(entries) > 1 else Fixture.Status.BYE
    fixture = round.competition.fixtures.create(
        round=round, number=number, division=division, status=status
    )
    Side.objects.bulk_create(
        Side(fixture=fixture, entry_id=entry, seat=seat, line=(lines or {}).get(entry, 0))
        for seat, entry in enumerate(entries)
    )
    return fixture


def start_fixture(competition: Competition, fixture: Fixture) -> None:
    """Those who have withdrawn forfeit, and the others play without them."""
    for side in fixture.sides.all():
        if not side.entry.is_active:
            side.absent = True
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
        terms = Terms(
            competition.rules,
            rated=competition.rated,
            options={**competition.options, FIRST_SEAT_STARTS.id: not competition.is_ladder},
            edition=competition.edition,
            clock=competition.clock,
            club=competition.club,
            arranged=True,
        )
        fixture.match = open_table(None, players, terms).match
        if competition.paused_at:
            refereeing.set_paused(fixture.match.pk, True)
    fixture.save()


def collect(competition: Competition, fixture: Fixture) -> None:
    """Bring a fixture into line with its match and its record."""
    if fixture.is_in_play and fixture.match_id:
        with locked(fixture.match_id) as table:
            is_deserted = table.is_playing and sum(not seat.left_at for seat in table.seats) < 2
        if is_deserted:
            refereeing.adjudicate(fixture.match_id, [1] * len(table.seats))
        match = Match.objects.select_related("record").get(pk=fixture.match_id)
        if not match.is_over:
            return
        fixture.record = match.record
    elif fixture.record_id:
        fixture.record = Record.objects.get(pk=fixture.record_id)
    else:
        return
    if fixture.record is None or fixture.record.voided:
        _conclude(competition, fixture, None)
        return
    earned = dict(zip(fixture.seated(), fixture.record.placings.all(), strict=True))
    placings = [earned.get(side) for side in fixture.sides.all()]
    outcomes = [
        Outcome(each.place, each.score) if each and not each.left else Outcome(None)
        for each in placings
    ]
    _conclude(competition, fixture, outcomes)


def settle(competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome]) -> None:
    """Give a fixture this result, one outcome for each side, and make its record agree."""
    by_side = dict(zip(fixture.sides.all(), outcomes, strict=True))
    if fixture.is_in_play and fixture.match_id:
        with locked(fixture.match_id) as table:
            if table.is_playing:
                places = [by_side[side].place or len(table.seats) for side in fixture.seated()]
                refereeing.adjudicate(fixture.match_id, [min(p, len(places)) for p in places])
        fixture.record = Match.objects.get(pk=fixture.match_id).record
    if fixture.record and fixture.record.voided:
        fixture.record = None
    if competition.over_the_table:
        _record_table_game(competition, fixture, by_side)
    elif fixture.match_id:
        _record_ruling(competition, fixture, [by_side[side] for side in fixture.seated()])
    _conclude(competition, fixture, outcomes)


def void(competition: Competition, fixture: Fixture, reason: str) -> None:
    if fixture.is_in_play and fixture.match_id:
        refereeing.cancel(fixture.match_id)
        fixture.record = Match.objects.get(pk=fixture.match_id).record
    if fixture.record:
        void_records([fixture.record], reason or "Voided by an organiser")
    _conclude(competition, fixture, None)


def forfeit(competition: Competition, fixture: Fixture, entry: Entry) -> None:
    """Take someone out of a game in play. One that is reported has been played, and stands."""
    if fixture.match_id:
        refereeing.forfeit(fixture.match_id, entry.player)
        collect(competition, fixture)
    elif fixture.status == Fixture.Status.PLAYING:
        for side in fixture.sides.all():
            if side.player == entry.player:
                side.absent = True
                side.save()
        if len(fixture.seated()) < 2:
            settle(competition, fixture, shared(fixture))


def settle_overdue(competition: Competition, fixture: Fixture) -> None:
    """Apply the competition's stated rule to a game that has passed its deadline."""
    if fixture.status == Fixture.Status.REPORTED and not fixture.disputed:
        log(
            competition,
            f"{fixture}: the reported result was not disputed, and stands.",
            about=fixture,
        )
        settle(competition, fixture, reported(fixture))
        return
    state = None
    if fixture.match_id:
        with locked(fixture.match_id) as table:
            no_shows = [seat.player for seat in table.seats if seat.waited and not seat.step]
            state, seed = table.state.copy(), int(table.match.seed, 16)
        for player in filter(None, no_shows):
            refereeing.forfeit(fixture.match_id, player)
        collect(competition, fixture)
        if not fixture.is_in_play:
            return
    rule = Competition.Unfinished(competition.unfinished)
    log(competition, f"{fixture} was unfinished at its deadline. {rule.label}.", about=fixture)
    if rule == Competition.Unfinished.VOID:
        void(competition, fixture, "Unfinished at its deadline")
    elif fixture.match_id and state:
        is_shared = rule == Competition.Unfinished.SHARED
        places = [1] * state.seats if is_shared else _play_out(competition, state, seed)
        with locked(fixture.match_id) as table:
            if table.is_playing:
                refereeing.adjudicate(fixture.match_id, places)
        collect(competition, fixture)
    else:
        _conclude(competition, fixture, shared(fixture))


def shared(fixture: Fixture) -> list[Outcome]:
    return [Outcome(None if side.absent else 1) for side in fixture.sides.all()]


def reported(fixture: Fixture) -> list[Outcome]:
    return [Outcome(side.place, side.score) for side in fixture.sides.all()]


def _play_out(competition: Competition, state: State, seed: int) -> Sequence[int]:
    plans = 0
    while (result := state.result()) is None:
        seat, barriers, plans = state.to_act()[0], state.barriers, plans + 1
        chance = derive_seed(seed, f"deadline/{plans}")
        for move in bots.plan(competition.game, STAND_IN, state, seat, chance):
            if state.barriers != barriers or move not in state.legal_moves(seat):
                break
            state.apply(seat, move)
    return result.places


def _record_table_game(
    competition: Competition, fixture: Fixture, outcomes: Mapping[Side, Outcome]
) -> None:
    for side, outcome in outcomes.items():
        side.absent = outcome.place is None
    placings = _placings(fixture)
    for placing, side in zip(placings, fixture.seated(), strict=True):
        placing.place, placing.score = outcomes[side].place or 0, outcomes[side].score
    if len(placings) < 2:
        if fixture.record:
            void_records([fixture.record], "The game was not played")
        fixture.record = None
    else:
        new = Record(source=Record.Source.TABLE, edition=competition.edition)
        _keep(competition, fixture, placings, new)


def _record_ruling(competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome]) -> None:
    """A voided game may have been voided by staff, so its new record counts for the club alone."""
    placings = list(Placing.objects.filter(record=fixture.record)) or _placings(fixture)
    places = places_by([(each.place is not None, -(each.place or 0)) for each in outcomes])
    for placing, outcome, place in zip(placings, outcomes, places, strict=True):
        placing.place, placing.left = place, outcome.place is None
        if not placing.left and placing.score != outcome.score:
            placing.score, placing.breakdown, placing.progress = outcome.score, {}, []
    if fixture.record:
        Record.objects.filter(pk=fixture.record.pk).update(source=Record.Source.ADJUDICATED)
    _keep(competition, fixture, placings, Record(source=Record.Source.ADJUDICATED))


def _placings(fixture: Fixture) -> list[Placing]:
    return [
        Placing(seat=seat, player=side.player, substitute=side.substitute is not None)
        for seat, side in enumerate(fixture.seated())
    ]


def _keep(competition: Competition, fixture: Fixture, placings: list[Placing], new: Record) -> None:
    """Correct the fixture's record, or if it has none complete and keep `new`."""
    if fixture.record:
        correct_record(fixture.record, placings)
        return
    new.game, new.club, new.rated = competition.game, competition.club, competition.rated
    new.played_at = fixture.finished_at or timezone.now()
    [fixture.record] = keep_records([Draft(new, placings)])


def _conclude(
    competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome] | None
) -> None:
    """Store a result, or with None that there is none, and say so if it is news."""
    before = fixture.status, reported(fixture)
    corrected = not fixture.is_pending
    fixture.status = Fixture.Status.VOID if outcomes is None else Fixture.Status.FINISHED
    fixture.finished_at = fixture.finished_at or timezone.now()
    fixture.save()
    sides = list(fixture.sides.all())
    for side, outcome in zip(sides, outcomes or [Outcome(None)] * len(sides), strict=True):
        side.place, side.score = outcome.place, outcome.score
    Side.objects.bulk_update(sides, ["place", "score", "absent"])
    if (fixture.status, reported(fixture)) == before:
        return
    announce_result(competition, fixture, corrected=corrected)
    if competition.is_ladder and not corrected:
        competition.ladder_events.create(kind=LadderEvent.Kind.RESULT, fixture=fixture)
        playing = [side.entry_id for side in sides]
        competition.entries.filter(pk__in=playing).update(active_at=timezone.now())
    elif corrected and competition.is_drawn_by_results:
        # The next round was drawn from the old result.
        competition.rounds.filter(started=False).delete()
