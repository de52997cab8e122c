"""The result of a game as plain values: one `Outcome` for each side, in seat order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from portal.competitions.models import Fixture
from portal.competitions.models.reporting import BaseReport, Reportable


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one side did. Without a place, it forfeits."""

    place: int | None
    score: int | None = None


def stored(game: Reportable) -> list[Outcome]:
    """The game's result, or while it awaits confirmation, its latest report."""
    return [Outcome(side.place, side.score) for side in game.sides.all()]


def shared(fixture: Fixture) -> list[Outcome]:
    """The result in which everyone who has a seat shares first place."""
    return [Outcome(None if side.absent else 1) for side in fixture.sides.all()]


def to_json(outcomes: Iterable[Outcome]) -> list[list[int | None]]:
    return [[outcome.place, outcome.score] for outcome in outcomes]


def from_json(pairs: Iterable[Sequence[int | None]]) -> list[Outcome]:
    return [Outcome(place, score) for place, score in pairs]


def current_reports(game: Reportable) -> list[BaseReport]:
    """Each author's latest report, oldest first."""
    latest = {report.author_id: report for report in game.reports.select_related("author")}
    return sorted(latest.values(), key=lambda report: report.number)


def undisputed_part(fixture: Fixture) -> list[Outcome] | None:
    """What no report contradicts: the whole result, or only its places, or else None."""
    if not fixture.disputed:
        return stored(fixture)
    results = [from_json(report.result) for report in current_reports(fixture)]
    places = {tuple(outcome.place for outcome in result) for result in results}
    if len(places) > 1 or is_rival_report_lost(fixture):
        return None
    return [Outcome(place) for place in places.pop()]


def is_rival_report_lost(fixture: Fixture) -> bool:
    """Whether this dispute dates from release 0.1.0, which kept only the latest report."""
    return fixture.disputed and len({str(each.result) for each in fixture.reports.all()}) < 2
