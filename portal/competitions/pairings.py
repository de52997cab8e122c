"""Taking pairings back, which is allowed only while nothing has been played from them."""

from django.db.models import Q, QuerySet

from portal.competitions import leagues, tournaments
from portal.competitions.models import Competition, Fixture, Round
from portal.matches import refereeing


def has_play_begun(competition: Competition, round: Round | None = None) -> bool:
    """A person has moved or a result is in, in this round or with none in any."""
    fixtures: QuerySet[Fixture] = (round or competition).fixtures.all()
    settled = Q(status__in=[Fixture.Status.REPORTED, Fixture.Status.FINISHED])
    moved = Q(match__seats__step__gt=0, match__seats__player__user__isnull=False)
    return fixtures.filter(settled | Q(record__isnull=False) | moved).exists()


def next_unplayed_round(competition: Competition) -> Round | None:
    rounds = competition.rounds.filter(finished=False)
    return next((each for each in rounds if not has_play_begun(competition, each)), None)


def call_off(round: Round) -> None:
    """Close the round's tables, and leave it to be announced and started afresh."""
    for match_id in round.fixtures.exclude(match=None).values_list("match", flat=True):
        refereeing.cancel(match_id)
    tables = round.fixtures.exclude(status=Fixture.Status.BYE)
    unplayed = {"match": None, "deadline": None, "finished_at": None, "reminded": False}
    tables.update(status=Fixture.Status.PLANNED, **unplayed)
    round.started, round.starts_at = False, None
    round.save()


def redraw_from(competition: Competition, first: Round) -> None:
    """Throw away this round and those after it, and plan them for the present field."""
    call_off(first)
    competition.rounds.filter(number__gte=first.number).delete()
    if competition.is_league:
        leagues.plan_season(competition)
    elif not competition.is_drawn_by_results:
        tournaments.replan_round_robin(competition)


def redraw_unstarted(competition: Competition) -> None:
    if first := competition.rounds.filter(started=False).first():
        redraw_from(competition, first)
