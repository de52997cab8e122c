"""Drawing the rounds of a Swiss, a round robin or a knockout."""

import math
from collections import Counter
from collections.abc import Sequence

from portal.competitions.arithmetic import knockout, swiss
from portal.competitions.arithmetic.round_robin import fewest_rounds, round_robin
from portal.competitions.arithmetic.tables import Draw
from portal.competitions.fixtures import add_fixture
from portal.competitions.models import Competition, Round
from portal.competitions.rankings import going_on, rankings


def planned_rounds(competition: Competition, entrants: int) -> int:
    """How many rounds a field of this size plays, not counting a Swiss final table."""
    seats = competition.seats
    if competition.is_knockout:
        return knockout.knockout_length(entrants, seats, competition.advance)
    if competition.kind == Competition.Kind.ROUND_ROBIN:
        return len(round_robin(entrants, seats, competition.cycles))
    enough = math.ceil(math.log2(entrants)) + (1 if seats == 2 else 0)
    return competition.round_count or min(max(enough, 3), fewest_rounds(entrants, seats))


def plan_round_robin(competition: Competition) -> None:
    entries = _active(competition)
    draws = round_robin(len(entries), competition.seats, competition.cycles)
    competition.round_count = len(draws)
    for draw in draws:
        tables = [[entries[player] for player in table] for table in draw.tables]
        _store(competition, Draw(tables, [entries[player] for player in draw.byes]))


def replan_round_robin(competition: Competition) -> None:
    """Seat the missing rounds for the present field, bringing together those who have not met."""
    history, entries = _history(competition), _active(competition)
    if not history and len(entries) > 1:
        plan_round_robin(competition)
        return
    while len(history) < (competition.round_count or 0) and len(entries) > 1:
        field = swiss.contenders(entries, history, competition.seats)
        history.append(swiss.pair_round(field, competition.seats, competition.version))
        _store(competition, history[-1])


def draw_next_round(competition: Competition) -> Round | None:
    """The next round of a Swiss or a knockout, or None when it has been played out."""
    last = competition.rounds.last()
    if last and last.is_final:
        return None
    return (
        _draw_knockout(competition, last) if competition.is_knockout else _draw_swiss(competition)
    )


def _draw_swiss(competition: Competition) -> Round | None:
    history, [table] = _history(competition), rankings(competition)
    points = {row.entry.pk: row.standing.points for row in table.rows if row.entry.is_active}
    if len(points) < 2:
        return None
    if len(history) < (competition.round_count or 0):
        field = swiss.contenders(_active(competition), history, competition.seats)
        for player in field:
            player.points = float(points[player.id])
        return _store(competition, swiss.pair_round(field, competition.seats, competition.version))
    if competition.final_table:
        finalists = list(points)[: competition.seats]
        return _store(competition, Draw([finalists]), finalists, is_final=True)
    return None


def _draw_knockout(competition: Competition, last: Round | None) -> Round | None:
    active = _active(competition)
    bracket = (
        [entry for entry in _survivors(competition, last) if entry in active] if last else active
    )
    if len(bracket) < 2:
        return None
    byes = Counter(entry for draw in _history(competition) for entry in draw.byes)
    draw = knockout.knockout_round(bracket, competition.seats, competition.advance, byes)
    return _store(competition, draw, bracket, is_final=len(bracket) <= competition.seats)


def _survivors(competition: Competition, last: Round) -> list[int]:
    fixtures = list(last.fixtures.listed())
    sides = sorted((s for each in fixtures for s in each.sides.all()), key=lambda side: side.line)
    tables = [
        ([side.entry_id for side in each.sides.all()], [side.entry_id for side in going_on(each)])
        for each in fixtures
    ]
    return knockout.next_bracket([side.entry_id for side in sides], tables)


def _active(competition: Competition) -> list[int]:
    return list(competition.entries.seeded().active().values_list("pk", flat=True))


def _history(competition: Competition) -> list[Draw]:
    draws = {pk: Draw([]) for pk in competition.rounds.values_list("pk", flat=True)}
    for fixture in competition.fixtures.prefetch_related("sides"):
        assert fixture.round_id is not None
        entries = [side.entry_id for side in fixture.seated()]
        if fixture.is_bye:
            draws[fixture.round_id].byes.extend(entries)
        else:
            draws[fixture.round_id].tables.append(entries)
    return list(draws.values())


def _store(
    competition: Competition, draw: Draw, bracket: Sequence[int] = (), *, is_final: bool = False
) -> Round:
    round = competition.rounds.create(number=competition.rounds.count() + 1, is_final=is_final)
    lines = {entry: line for line, entry in enumerate(bracket)}
    for number, table in enumerate([*draw.tables, *([entry] for entry in draw.byes)], 1):
        add_fixture(round, number, table, lines=lines)
    return round
