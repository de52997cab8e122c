"""What an organiser can do when things go wrong. Each remedy shows in the public log."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from portal.accounts.models import Player
from portal.competitions import entries, fixtures, pairings, reports
from portal.competitions.announcements import describe_result, log, tell, tell_entrants
from portal.competitions.models import Competition, Fixture, Round, Side
from portal.competitions.running import organising, require_running
from portal.competitions.terms import MINUTE, YEAR, in_words
from portal.matches import refereeing
from portal.refusals import Conflict, Refusal


def pause(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Stop every clock and deadline, and start no round. Moves can still be made."""
    with organising(competition, actor):
        require_running(competition)
        if not competition.paused_at:
            competition.paused_at = timezone.now()
            _set_clocks(competition)
            log(competition, "Paused the clocks.", actor, reason=reason)
            tell_entrants(competition, "The clocks are paused.")


def resume(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    with organising(competition, actor):
        require_running(competition)
        if competition.paused_at:
            lost, competition.paused_at = timezone.now() - competition.paused_at, None
            competition.fixtures.pending().update(deadline=F("deadline") + lost)
            competition.rounds.filter(started=False).update(starts_at=F("starts_at") + lost)
            competition.entries.update(active_at=F("active_at") + lost)
            _set_clocks(competition)
            log(competition, "Restarted the clocks.", actor, reason=reason)
            tell_entrants(competition, "The clocks run again.")


def extend(
    what: Competition | Fixture, actor: Player | None, *, by: timedelta, reason: str = ""
) -> None:
    """Put back the deadline of one game, or of every game in play."""
    competition = what.competition if isinstance(what, Fixture) else what
    with organising(competition, actor):
        if not MINUTE <= by <= YEAR:
            raise Refusal("An extension is from 1 minute to 365 days.")
        games = competition.fixtures.pending().exclude(deadline=None)
        games = games.filter(pk=what.pk) if isinstance(what, Fixture) else games
        if not games.update(deadline=F("deadline") + by, reminded=False):
            raise Conflict("There is no deadline to extend.")
        about = what if isinstance(what, Fixture) else None
        text = f"Extended the deadline of {about or 'all games in play'} by {in_words(by)}."
        log(competition, text, actor, about=about, reason=reason)
        for fixture in games.listed():
            players = [side.player for side in fixture.seated()]
            text = f"The deadline of {fixture} is now"
            tell(competition, players, text, about=fixture, when=fixture.deadline)


def substitute(
    fixture: Fixture, actor: Player | None, *, seat: int, player: str, reason: str = ""
) -> None:
    """The points go to the entrant whose seat it is, and the game is not rated for either."""
    competition = fixture.competition
    with organising(competition, actor):
        fixture = reports.reread(fixture)
        if fixture.status != Fixture.Status.PLAYING:
            raise Conflict("This game is not being played.", "not_playing")
        seated = fixture.seated()
        side = next((side for side in seated if side.seat == seat), None)
        if side is None:
            raise Refusal("Nobody sits in that seat.")
        newcomer = entries.eligible_named(competition, player)
        if competition.over_the_table or not newcomer.level:
            entries.check_eligible(competition, newcomer)
        if any(newcomer in (each.player, each.entry.player) for each in fixture.sides.all()):
            raise Refusal(f"{newcomer} already has a place at this table.")
        if fixture.match_id:
            refereeing.substitute(fixture.match_id, seated.index(side), newcomer)
        leaving, side.substitute = side.player, newcomer
        side.save()
        text = f"Put {{player}} in the seat of {{other}} in {fixture}."
        log(competition, text, actor, player=newcomer, other=leaving, about=fixture, reason=reason)
        players = [leaving, *(each.player for each in seated)]
        tell(competition, players, f"{newcomer} plays for {leaving} in {fixture}.", about=fixture)


def set_result(
    fixture: Fixture, actor: Player | None, *, seats: Sequence[reports.Claim], reason: str = ""
) -> None:
    """Adjudicate a game in play, or correct a result. A round that has begun since then stands."""
    competition = fixture.competition
    with organising(competition, actor):
        fixture = _begun(fixture)
        outcomes = reports.outcomes_of(fixture, seats)
        if not fixture.is_in_play:
            verb = "Corrected the result of"
        else:
            verb = "Entered the result of" if competition.over_the_table else "Adjudicated"
        was = f" It was: {describe_result(fixture, for_log=True)}." if fixture.has_result else ""
        fixtures.settle(competition, fixture, outcomes)
        text = f"{verb} {fixture}: {describe_result(fixture, for_log=True)}.{was}"
        log(competition, text, actor, about=fixture, reason=reason)


def void(fixture: Fixture, actor: Player | None, *, reason: str = "") -> None:
    """The game counts for nothing, in the standings or in any rating."""
    with organising(fixture.competition, actor):
        fixture = _begun(fixture)
        if fixture.status != Fixture.Status.VOID:
            log(fixture.competition, f"Voided {fixture}.", actor, about=fixture, reason=reason)
            fixtures.void(fixture.competition, fixture, reason)


def redraw(competition: Competition, actor: Player | None, *, reason: str = "") -> None:
    """Pair the next round that has not begun again, for the present field and results."""
    with organising(competition, actor):
        round = _unplayed_round(competition)
        if competition.is_league and pairings.has_play_begun(competition):
            raise Conflict("A season's fixtures stand once play begins, so that all play equally.")
        log(competition, f"Paired {str(round).lower()} again.", actor, reason=reason)
        pairings.redraw_from(competition, round)


def swap(
    competition: Competition, actor: Player | None, *, first: str, second: str, reason: str = ""
) -> None:
    """Exchange two players' seats in the next round that has not begun."""
    with organising(competition, actor):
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
        Side.objects.filter(fixture__round=round).update(absent=False, substitute=None)
        text = f"Exchanged the seats of {{player}} and {{other}} in {str(round).lower()}."
        log(competition, text, actor, player=players[0], other=players[1], reason=reason)


def _set_clocks(competition: Competition) -> None:
    online = competition.fixtures.in_play().exclude(match=None)
    for match_id in online.values_list("match", flat=True):
        refereeing.set_paused(match_id, competition.paused_at is not None)


def _begun(fixture: Fixture) -> Fixture:
    fixture = reports.reread(fixture)
    if not (fixture.is_in_play or fixture.finished_at):
        raise Conflict("This game has not begun.", "not_playing")
    return fixture


def _unplayed_round(competition: Competition) -> Round:
    require_running(competition)
    round = pairings.next_unplayed_round(competition)
    if round is None:
        raise Conflict("No round is waiting to begin: a move has been made or a result is in.")
    return round
