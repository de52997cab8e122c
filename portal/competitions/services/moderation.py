"""An organiser's remedies for time and seats. Each shows in the public log, and can be undone."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions import log_lines, notices
from portal.competitions.durations import MINUTE, YEAR, in_words
from portal.competitions.models import Competition, Fixture, Round, Side
from portal.competitions.models.play import FixtureQuerySet
from portal.competitions.services import entries, reports
from portal.competitions.services.lifecycle import locked_for_organiser, require_running
from portal.competitions.services.steps import pairings
from portal.competitions.services.steps.announcements import log, notify, notify_entrants
from portal.competitions.services.steps.downtime import postpone_deadlines
from portal.competitions.services.steps.reminders import warning_period
from portal.core.exceptions import Conflict, Refusal
from portal.matches.services import moderation

ALL_GAMES = "all games in play"


def pause(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Stop every clock and deadline, and start no round. Moves can still be made."""
    with locked_for_organiser(competition, actor):
        require_running(competition)
        if not competition.paused_at:
            competition.paused_at = timezone.now()
            log(competition, log_lines.PAUSED(), actor, reason=reason)
            notify_entrants(competition, notices.PAUSED)


def resume(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    with locked_for_organiser(competition, actor):
        require_running(competition)
        if competition.paused_at:
            postpone_deadlines(competition, timezone.now() - competition.paused_at)
            competition.paused_at = None
            log(competition, log_lines.RESUMED(), actor, reason=reason)
            notify_entrants(competition, notices.RESUMED)


def extend(
    what: Competition | Fixture, actor: Player | None, *, by: timedelta, reason: str = ""
) -> None:
    """Postpone the deadline of one game, or of every game in play."""
    competition, about = _subject(what)
    with locked_for_organiser(competition, actor):
        if not MINUTE <= by <= YEAR:
            raise Refusal("An extension is from 1 minute to 365 days.")
        games = _with_deadlines(what)
        later = {"deadline": F("deadline") + by, "extension": F("extension") + by}
        has_moved = games.update(reminded=False, **later)
        if not (has_moved or (about is None and competition.format.extend(by))):
            raise Conflict("There is no deadline to extend.")
        line = log_lines.EXTENDED(games=about or ALL_GAMES, length=in_words(by))
        log(competition, line, actor, about=about, reason=reason)
        _notify_deadlines(competition, list(games.listed()))


def extended_games(what: Competition | Fixture) -> FixtureQuerySet:
    return _with_deadlines(what).filter(extension__gt=timedelta(0))


def retract_extension(
    what: Competition | Fixture, actor: Player | None, *, reason: str = ""
) -> None:
    """Take back all the extra time of one game, or of every game in play.

    A deadline never moves closer than the warning period, as players may have relied on it.
    """
    competition, about = _subject(what)
    with locked_for_organiser(competition, actor):
        games = list(extended_games(what).listed())
        if not games:
            raise Conflict("There is no extra time to take back.")
        soonest = (competition.paused_at or timezone.now()) + warning_period(competition)
        for game in games:
            assert game.deadline is not None
            game.deadline = min(game.deadline, max(game.deadline - game.extension, soonest))
            game.extension = timedelta(0)
        Fixture.objects.bulk_update(games, ["deadline", "extension"], batch_size=200)
        line = log_lines.EXTENSION_RETRACTED(games=about or ALL_GAMES)
        log(competition, line, actor, about=about, reason=reason)
        _notify_deadlines(competition, games)


def substitute(
    fixture: Fixture, actor: Player | None, *, seat: int, player: str, reason: str = ""
) -> None:
    """Put a substitute in an entrant's seat, or give it back. The entrant earns the points."""
    competition = fixture.competition
    with locked_for_organiser(competition, actor):
        fixture = reports.reread(fixture)
        if fixture.status != Fixture.Status.PLAYING:
            raise Conflict("This game is not being played.", "not_playing")
        seated = fixture.seated()
        side = next((side for side in seated if side.seat == seat), None)
        if side is None:
            raise Refusal("Nobody sits in that seat.")
        leaving, newcomer = side.player, entries.eligible_named(competition, player)
        is_back = side.substitute is not None and newcomer == side.entry.player
        if not is_back:
            _check_substitute(fixture, newcomer)
        elif not side.entry.is_active:
            raise Conflict(f"{newcomer} has withdrawn. Add them again first.")
        if fixture.match_id:
            moderation.substitute(fixture.match_id, seated.index(side), newcomer, is_back=is_back)
        side.substitute, side.withdrew = None if is_back else newcomer, False
        side.save()
        values = {"player": newcomer, "other": leaving, "game": fixture}
        line = log_lines.SEAT_RETURNED if is_back else log_lines.SUBSTITUTED
        log(competition, line(**values), actor, about=fixture, reason=reason)
        kind = notices.SEAT_RETURNED if is_back else notices.SUBSTITUTED
        players = [leaving, side.entry.player, *(each.player for each in seated)]
        notify(
            competition, players, kind, about=fixture, player=newcomer, other=leaving, game=fixture
        )


def redraw(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Pair the next round that has not begun again, for the present field and results."""
    with locked_for_organiser(competition, actor):
        round = _unplayed_round(competition)
        competition.format.check_redraw()
        log(competition, log_lines.REDRAWN(round=str(round).lower()), actor, reason=reason)
        pairings.redraw_from(competition, round)


def swap(
    competition: Competition, actor: Player | None, *, first: str, second: str, reason: str = ""
) -> None:
    """Exchange two players' seats in the next round that has not begun."""
    with locked_for_organiser(competition, actor):
        round = _unplayed_round(competition)
        players = [entries.entrant_named(competition, name) for name in (first, second)]
        seats = Side.objects.filter(fixture__round=round, entry__player__in=players)
        held = [[side for side in seats if side.entry.player == player] for player in players]
        if players[0] == players[1] or not all(held):
            raise Refusal(f"Choose two players who are both in {str(round).lower()}.")
        if len(held[0]) != len(held[1]) or held[0][0].entry.division != held[1][0].entry.division:
            raise Refusal("They must be in one division, and have equally many games in the wave.")
        pairings.call_off(round)
        seats.delete()
        for sides, other in zip(held, (held[1][0], held[0][0]), strict=True):
            Side.objects.bulk_create(
                Side(fixture_id=s.fixture_id, seat=s.seat, line=s.line, entry_id=other.entry_id)
                for s in sides
            )
        Side.objects.filter(fixture__round=round).update(
            absent=False, withdrew=False, substitute=None
        )
        line = log_lines.SWAPPED(player=players[0], other=players[1], round=str(round).lower())
        log(competition, line, actor, reason=reason)


def _subject(what: Competition | Fixture) -> tuple[Competition, Fixture | None]:
    return (what.competition, what) if isinstance(what, Fixture) else (what, None)


def _with_deadlines(what: Competition | Fixture) -> FixtureQuerySet:
    competition, only = _subject(what)
    games: FixtureQuerySet = competition.fixtures.pending().exclude(deadline=None)
    return games.filter(pk=only.pk) if only else games


def _notify_deadlines(competition: Competition, games: list[Fixture]) -> None:
    for game in games:
        players, kind = [side.player for side in game.seated()], notices.DEADLINE_MOVED
        notify(competition, players, kind, about=game, game=game, when=game.deadline)


def _check_substitute(fixture: Fixture, newcomer: Player) -> None:
    if fixture.competition.over_the_table or not newcomer.level:
        entries.check_eligible(fixture.competition, newcomer)
    if any(newcomer in (side.player, side.entry.player) for side in fixture.sides.all()):
        raise Refusal(f"{newcomer} already has a place at this table.")


def _unplayed_round(competition: Competition) -> Round:
    require_running(competition)
    round = pairings.next_unplayed_round(competition)
    if round is None:
        raise Conflict("No round is waiting to begin: a move has been made or a result is in.")
    return round
