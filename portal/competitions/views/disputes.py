"""Lays out a disputed game's reports side by side."""

from dataclasses import dataclass, field
from typing import Any

from portal.accounts.models import Player
from portal.competitions.models.reporting import Reportable
from portal.competitions.outcomes import Outcome, current_reports, from_json


@dataclass(slots=True)
class Version:
    """One reported result, with the number of its first report and everyone who reported it."""

    number: int
    authors: list[Player | None] = field(default_factory=list)


def dispute_context(game: Reportable) -> dict[str, Any]:
    if not game.is_in_dispute:
        return {}
    versions: dict[tuple[Outcome, ...], Version] = {}
    for report in current_reports(game):
        result = tuple(from_json(report.result))
        versions.setdefault(result, Version(report.number)).authors.append(report.author)
    by_side = zip(game.sides.all(), zip(*versions, strict=True), strict=True)
    return {
        "versions": list(versions.values()),
        "compared": [(side, outcomes, len(set(outcomes)) > 1) for side, outcomes in by_side],
    }
