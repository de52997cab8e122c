"""An organiser's rulings on a game's result, and undoing them. Each shows in the public log.

Each takes the `version` of the fixture that the organiser saw, and refuses if it has changed since.
"""

from collections.abc import Sequence

from portal.accounts.models import Player
from portal.competitions import log_lines, notices
from portal.competitions.models import Competition, Fixture, Round
from portal.competitions.outcomes import Outcome
from portal.competitions.services.claims import Claim, outcomes_of
from portal.competitions.services.entries import take_out_former_members
from portal.competitions.services.lifecycle import locked_for_organiser, require_running
from portal.competitions.services.reports import FixtureSheet, reread
from portal.competitions.services.steps import fixtures
from portal.competitions.services.steps.announcements import log, notify, result_phrase
from portal.competitions.services.steps.finishing import put_back_under_way
from portal.core.exceptions import Conflict


def set_result(
    fixture: Fixture,
    actor: Player | None,
    *,
    seats: Sequence[Claim],
    rank_by: str = "",
    version: int | None = None,
    reason: str = "",
) -> None:
    """Adjudicate a game in play, or correct a result. A round that has begun since then stands."""
    competition = fixture.competition
    with locked_for_organiser(competition, actor):
        sheet = _started(competition, fixture)
        sheet.set_result(actor, outcomes_of(sheet.game, seats, rank_by), version, reason)


def void(
    fixture: Fixture, actor: Player | None, *, version: int | None = None, reason: str = ""
) -> None:
    """Void a game, so that it counts neither in the competition nor in the club's ratings."""
    competition = fixture.competition
    with locked_for_organiser(competition, actor):
        _started(competition, fixture).void(actor, version, reason)


def restore(
    fixture: Fixture, actor: Player | None, *, version: int | None = None, reason: str = ""
) -> None:
    """Undo the voiding of a game, or else the corrections to a game that was played online."""
    competition = fixture.competition
    with locked_for_organiser(competition, actor):
        _started(competition, fixture).restore(actor, version, reason)


def result_to_restore(fixture: Fixture) -> list[Outcome]:
    return FixtureSheet(fixture.competition, fixture).earlier_result()


def replay(
    fixture: Fixture, actor: Player | None, *, version: int | None = None, reason: str = ""
) -> None:
    """Discard a game's result, and have it played from the start with a new deadline."""
    competition = fixture.competition
    with locked_for_organiser(competition, actor):
        sheet = _started(competition, fixture)
        sheet.check_version(version)
        fixture = sheet.game
        if fixture.is_in_play:
            raise Conflict("This game is still being played.")
        if competition.status == Competition.Status.FINISHED:
            put_back_under_way(competition)
            take_out_former_members(competition)
            fixture = reread(fixture)
        require_running(competition)
        players = [side.entry.player for side in fixture.sides.all() if side.entry.is_active]
        if len(players) < 2:
            raise Conflict("Fewer than two of its players are still in. Add them again first.")
        if fixture.round and fixture.round.finished:
            _reopen_round(competition, fixture.round)
        before = result_phrase(fixture) if fixture.has_result else "void"
        line = log_lines.REPLAYED(game=fixture, before=before)
        log(competition, line, actor, about=fixture, reason=reason)
        fixtures.reopen(competition, fixture)
        notify(competition, players, notices.REPLAYED, about=fixture, game=fixture)


def _reopen_round(competition: Competition, round: Round) -> None:
    """Mark a round as unfinished, so that the later rounds wait for it again."""
    competition.format.before_round_reopens(round)
    competition.rounds.filter(number__gt=round.number, started=False).update(starts_at=None)
    round.finished = False
    round.save()


def _started(competition: Competition, fixture: Fixture) -> FixtureSheet:
    fixture = reread(fixture)
    if not (fixture.is_in_play or fixture.finished_at):
        raise Conflict("This game has not begun.", "not_playing")
    return FixtureSheet(competition, fixture)
