"""Results of games played over the table: one player enters it, and someone else confirms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from engine.results import places_by
from portal.accounts.models import Player
from portal.competitions.announcements import describe_result, log, tell
from portal.competitions.fixtures import Outcome, reported, settle
from portal.competitions.models import Fixture, Side
from portal.competitions.running import changing
from portal.refusals import Conflict, Forbidden, Refusal

LARGEST_SCORE = 100_000


@dataclass(frozen=True, slots=True)
class Claim:
    """What someone says of one side. Places can be left to the scores."""

    place: int | None = None
    score: int | None = None
    forfeit: bool = False


def report(fixture: Fixture, player: Player, *, seats: Sequence[Claim]) -> None:
    """Enter a result. A rival who enters the same one confirms it; a different one disputes it."""
    competition = fixture.competition
    with changing(competition):
        fixture = reread(fixture)
        require_seat(fixture, player)
        if not competition.over_the_table:
            raise Refusal("A game that is played here reports its own result.")
        if not fixture.is_in_play:
            raise Conflict("This game is not waiting for a result.", "not_playing")
        outcomes = outcomes_of(fixture, seats)
        _check_places_follow_scores(outcomes)
        if fixture.status == Fixture.Status.REPORTED:
            if outcomes == reported(fixture):
                if fixture.reporter != player:
                    settle(competition, fixture, outcomes)
                return
            if fixture.reporter != player and not fixture.disputed:
                fixture.disputed = True
                text = f"The players disagree about {fixture}."
                tell(competition, competition.club.organisers(), text, about=fixture)
        _store_report(fixture, player, outcomes)


def confirm(fixture: Fixture, player: Player, *, revision: int) -> None:
    """Agree to the result as it stood at `revision`, as a rival or an organiser."""
    competition = fixture.competition
    with changing(competition):
        fixture = reread(fixture)
        is_organiser = competition.club.is_organised_by(player)
        if not is_organiser:
            require_seat(fixture, player)
        if fixture.revision != revision:
            raise Conflict("The result has been changed since you saw it. Look again.", "stale")
        if fixture.has_result and fixture.revision:
            return
        if fixture.status != Fixture.Status.REPORTED:
            raise Conflict("There is no result to confirm.")
        if fixture.reporter == player and not is_organiser:
            raise Forbidden("A rival or an organiser must confirm the result that you entered.")
        if fixture.reporter == player or not fixture.side_of(player):
            log(competition, f"Confirmed the result of {fixture}.", player, about=fixture)
        settle(competition, fixture, reported(fixture))


def outcomes_of(fixture: Fixture, claims: Sequence[Claim]) -> list[Outcome]:
    """Check what is claimed, and number the places 1, 1, 3 among those who did not forfeit."""
    sides = list(fixture.sides.all())
    if len(claims) != len(sides):
        raise Refusal(f"Give a result for each of the {len(sides)} seats.")
    playing = {side: claim for side, claim in zip(sides, claims, strict=True) if not claim.forfeit}
    if fixture.match_id and (absent := next((side for side in playing if side.absent), None)):
        raise Refusal(f"{absent} never sat at this table, and can only forfeit.")
    places = [claim.place for claim in playing.values() if claim.place is not None]
    scores = [claim.score for claim in playing.values() if claim.score is not None]
    if len(scores) not in (0, len(playing)):
        raise Refusal("Give everyone's score, or nobody's.")
    if not all(abs(score) <= LARGEST_SCORE for score in scores):
        raise Refusal(f"A score is at most {LARGEST_SCORE:,}.")
    if len(places) != len(playing) and (places or not scores):
        raise Refusal("Give everyone's place, or leave all the places to the scores.")
    if not all(1 <= place <= len(sides) for place in places):
        raise Refusal(f"A place is from 1 to {len(sides)}.")
    ranks = dict(zip(playing, places_by([-place for place in places] or scores), strict=True))
    return [
        Outcome(ranks[side], playing[side].score) if side in playing else Outcome(None)
        for side in sides
    ]


def reread(fixture: Fixture) -> Fixture:
    found = fixture.competition.fixtures.listed().filter(pk=fixture.pk).first()
    if found is None:
        raise Conflict("This game has been paired again.")
    return found


def require_seat(fixture: Fixture, player: Player | None) -> None:
    if not fixture.side_of(player):
        raise Forbidden("You have no seat at this table.", "no_seat")


def _check_places_follow_scores(outcomes: Sequence[Outcome]) -> None:
    scored = [
        (each.place, each.score) for each in outcomes if each.place and each.score is not None
    ]
    if any(a[1] > b[1] and a[0] >= b[0] for a, b in permutations(scored, 2)):
        raise Refusal("A higher score must have a better place. Places only break ties.")


def _store_report(fixture: Fixture, player: Player, outcomes: Sequence[Outcome]) -> None:
    sides = list(fixture.sides.all())
    for side, outcome in zip(sides, outcomes, strict=True):
        side.place, side.score = outcome.place, outcome.score
    Side.objects.bulk_update(sides, ["place", "score"])
    fixture.status, fixture.reporter = Fixture.Status.REPORTED, player
    fixture.revision += 1
    fixture.save()
    rivals = [side.player for side in fixture.seated() if side.player != player]
    # Guests cannot confirm, so a table of them falls to the organisers.
    readers = [rival for rival in rivals if rival.user] or fixture.competition.club.organisers()
    text = f"{player} reports {fixture}: {describe_result(fixture)}. Please confirm it."
    tell(fixture.competition, readers, text, about=fixture)
