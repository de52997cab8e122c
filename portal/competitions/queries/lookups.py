"""Queries over all the games or entries of a competition.

The large ones fetch plain rows, since building a large season's models takes ten times as long.
"""

from collections import defaultdict

from django.db.models import QuerySet

from portal.accounts.models import Player
from portal.competitions.algorithms.scoring import Finish, RoundResults
from portal.competitions.algorithms.tables import Draw
from portal.competitions.models import Competition, Entry, Fixture, Side

TOOK_PART = ("", Side.Forfeit.LEFT)
"""The values of `Side.forfeit` for someone who played, if the game was begun."""


def played_sides() -> QuerySet[Side]:
    """The sides that really played in a game that has a result, as opposed to a walkover."""
    played = Side.objects.filter(fixture__status=Fixture.Status.FINISHED, fixture__begun=True)
    return played.filter(forfeit__in=TOOK_PART)


def results_by_division(competition: Competition) -> dict[int | None, list[RoundResults]]:
    """Each division's results, round by round. A final after Swiss rounds earns no points."""
    rounds = competition.rounds.filter(started=True)
    if not competition.format.final_counts_in_table:
        rounds = rounds.exclude(is_final=True)
    is_over: dict[int | None, bool] = dict(rounds.values_list("pk", "finished"))
    is_over[None] = False  # A ladder's games belong to no round.
    found: defaultdict[int | None, dict[int | None, RoundResults]] = defaultdict(
        lambda: {pk: RoundResults(is_over=over) for pk, over in is_over.items()}
    )
    games: defaultdict[int, list[Finish]] = defaultdict(list)
    settled = Side.objects.filter(
        fixture__competition=competition,
        fixture__status__in=[Fixture.Status.FINISHED, Fixture.Status.BYE],
    ).values_list(
        *("fixture", "fixture__division", "fixture__round", "fixture__status", "fixture__begun"),
        *("entry", "place", "score", "forfeit", "absent"),
    )
    for pk, division, round, status, begun, entry, place, score, forfeit, absent in settled:
        if (results := found[division].get(round)) is None:
            continue
        if status == Fixture.Status.BYE:
            results.byes += [] if absent else [entry]
            continue
        if pk not in games:
            results.games.append(games[pk])
        played = begun and forfeit in TOOK_PART
        games[pk].append(Finish(entry, place or 0, score, forfeit=place is None, played=played))
    return {division: list(results.values()) for division, results in found.items()}


def past_draws(competition: Competition) -> list[Draw]:
    """Who sat with whom in each round that has been drawn, and who had a bye."""
    draws = {pk: Draw([]) for pk in competition.rounds.values_list("pk", flat=True)}
    tables: defaultdict[int, list[int]] = defaultdict(list)
    seated = Side.objects.filter(fixture__competition=competition, absent=False)
    columns = seated.values_list("fixture", "fixture__round", "fixture__status", "entry")
    for pk, round, status, entry in columns.order_by("fixture_id", "seat"):
        if status == Fixture.Status.BYE:
            draws[round].byes.append(entry)
            continue
        if pk not in tables:
            draws[round].tables.append(tables[pk])
        tables[pk].append(entry)
    return list(draws.values())


def former_members(competition: Competition) -> QuerySet[Entry]:
    """The entries of people who left the club while the competition was finished or cancelled."""
    entries = competition.entries.exclude(status=Entry.Status.WITHDRAWN)
    people: QuerySet[Entry] = entries.exclude(player__kind=Player.Kind.BOT)
    return people.exclude(player__in=competition.club.memberships.values("player"))


def ended_by_withdrawal(competition: Competition) -> QuerySet[Entry]:
    """The entries whose withdrawal gave a walkover in the last round of a finished competition."""
    last = competition.rounds.last() if competition.status == Competition.Status.FINISHED else None
    if last is None:
        return Entry.objects.none()
    seats = Side.objects.filter(fixture__round=last, withdrew=True, fixture__begun=False)
    return Entry.objects.filter(status=Entry.Status.WITHDRAWN, pk__in=seats.values("entry"))
