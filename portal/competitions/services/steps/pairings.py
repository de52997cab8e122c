"""Stores pairings, and discards them while nothing has been played from them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from portal.competitions.models import Competition, Fixture, Report, Round, Side
from portal.core.exceptions import Conflict
from portal.matches.services import moderation

MOST_CALLED_OFF = 64
"""The most open online tables that pairing again may close, as it takes one transaction."""


class PlannedGame(NamedTuple):
    round: Round
    number: int
    entries: Sequence[int]
    """In seat order. One entry alone has a bye."""


def store_games(
    games: Sequence[PlannedGame],
    *,
    division: int | None = None,
    lines: Mapping[int, int] | None = None,
) -> list[Fixture]:
    """Save planned games. `lines` maps each entry's id to its line in a knockout's bracket."""
    fixtures = Fixture.objects.bulk_create(
        Fixture(
            competition_id=game.round.competition_id,
            round=game.round,
            number=game.number,
            division=division,
            status=Fixture.Status.PLANNED if len(game.entries) > 1 else Fixture.Status.BYE,
        )
        for game in games
    )
    Side.objects.bulk_create(
        Side(fixture_id=fixture.pk, entry_id=entry, seat=seat, line=(lines or {}).get(entry, 0))
        for fixture, game in zip(fixtures, games, strict=True)
        for seat, entry in enumerate(game.entries)
    )
    return fixtures


def has_play_begun(competition: Competition, round: Round | None = None) -> bool:
    """Whether a person has moved or a result is in: in `round` if it is given, or else in any."""
    fixtures: QuerySet[Fixture] = (round or competition).fixtures.all()
    settled = Q(status__in=[Fixture.Status.REPORTED, Fixture.Status.FINISHED])
    moved = Q(match__seats__step__gt=0, match__seats__player__user__isnull=False)
    return fixtures.filter(settled | Q(record__isnull=False) | moved).exists()


def next_unplayed_round(competition: Competition) -> Round | None:
    rounds = competition.rounds.filter(finished=False)
    return next((each for each in rounds if not has_play_begun(competition, each)), None)


def call_off(round: Round) -> None:
    """Close the round's tables, and leave it to be announced and started afresh."""
    matches = round.fixtures.exclude(match=None).values_list("match", flat=True)
    if len(matches) > MOST_CALLED_OFF:
        raise Conflict(
            f"A round cannot be paired again once more than {MOST_CALLED_OFF} of its online tables"
            " are open. A break between rounds gives time to check the pairings."
        )
    for match_id in matches:
        moderation.cancel(match_id)
    round.fixtures.exclude(status=Fixture.Status.BYE).update(
        status=Fixture.Status.PLANNED,
        match=None,
        deadline=None,
        extension=timedelta(0),
        finished_at=None,
        reminded=False,
        disputed=False,
        reporter=None,
    )
    Report.objects.filter(fixture__round=round).delete()
    Side.objects.filter(fixture__round=round).update(absent=False, withdrew=False, forfeit="")
    round.started, round.starts_at = False, None
    round.save()


def redraw_from(competition: Competition, first: Round) -> None:
    """Delete this round and those after it, for the format's `plan` to pair again."""
    call_off(first)
    number = competition.format.first_round_redrawn(first)
    competition.rounds.filter(number__gte=number).delete()


def redraw_unstarted(competition: Competition) -> None:
    if first := competition.rounds.filter(started=False).first():
        redraw_from(competition, first)
