"""Keeps a fixture's `Record` in step with a result that was reported or ruled.

A ruling counts for the club alone: the site goes on counting an online game as it was played.
"""

from collections.abc import Sequence

from django.utils import timezone

from engine.results import places_by
from portal.competitions.models import Competition, Fixture
from portal.competitions.outcomes import Outcome
from portal.records import services
from portal.records.models import Departure, Placing, Record

NOT_PLAYED = "The game was not played"


def outcome_of(placing: Placing) -> Outcome:
    return Outcome(None) if placing.left else Outcome(placing.place, placing.score)


def outcomes_as_played(record: Record) -> list[Outcome]:
    """The original result of an online game that an organiser has corrected. Otherwise empty."""
    return [outcome_of(Placing(**result)) for result in record.as_played]


def record_table_game(
    competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome]
) -> None:
    """Record a game over the table from its seated sides' outcomes. A walkover has no record."""
    if len(outcomes) < 2:
        discard(fixture, NOT_PLAYED)
        return
    placings = _new_placings(fixture)
    for placing, outcome in zip(placings, outcomes, strict=True):
        placing.place, placing.score = outcome.place or 0, outcome.score
    if fixture.record and not fixture.record.voided:
        if fixture.record.void_for_club:
            services.restore_for_club(fixture.record)
        services.correct_record(fixture.record, placings)
    else:
        record = Record(source=Record.Source.TABLE, edition=competition.edition)
        _keep(competition, fixture, record, placings)


def record_ruling(competition: Competition, fixture: Fixture, outcomes: Sequence[Outcome]) -> None:
    """Record an organiser's result for an online game, from its seated sides' outcomes."""
    fixture.record = fixture.record or Record.objects.filter(match=fixture.match_id).first()
    record = fixture.record
    if not any(outcome.place for outcome in outcomes):
        discard(fixture, "Everyone forfeited")
    elif record is None or record.voided:
        placings = _ruled(_new_placings(fixture), outcomes)
        _keep(competition, fixture, Record(source=Record.Source.ADJUDICATED), placings)
    elif outcomes == outcomes_as_played(record):
        services.restore_for_club(record, as_played=True)
    elif outcomes != [outcome_of(each) for each in record.placings.all()]:
        services.overrule_record(record, _ruled(list(record.placings.all()), outcomes))
    elif record.void_for_club:
        services.restore_for_club(record)


def discard(fixture: Fixture, reason: str) -> None:
    """Detach the fixture's record, and void it for the club."""
    if fixture.record and not fixture.record.is_void_for_club:
        services.void_for_club(fixture.record, reason)
    fixture.record = None


def _ruled(placings: list[Placing], outcomes: Sequence[Outcome]) -> list[Placing]:
    places = places_by([(each.place is not None, -(each.place or 0)) for each in outcomes])
    for placing, outcome, place in zip(placings, outcomes, places, strict=True):
        placing.place, placing.left = place, outcome.place is None
        placing.departure = (placing.departure or Departure.FORFEITED) if placing.left else ""
        if not placing.left and placing.score != outcome.score:
            placing.score, placing.breakdown, placing.progress = outcome.score, {}, []
    return placings


def _new_placings(fixture: Fixture) -> list[Placing]:
    return [
        Placing(seat=seat, player=side.player, substitute=side.substitute is not None)
        for seat, side in enumerate(fixture.seated())
    ]


def _keep(
    competition: Competition, fixture: Fixture, record: Record, placings: list[Placing]
) -> None:
    record.game, record.club, record.rated = competition.game, competition.club, competition.rated
    record.played_at = fixture.finished_at or timezone.now()
    [fixture.record] = services.create_records([services.RecordDraft(record, placings)])
