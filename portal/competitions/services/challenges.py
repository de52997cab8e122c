"""Making and answering challenges on a ladder."""

from collections.abc import Sequence

from portal.accounts.models import Player
from portal.clubs.services.membership import require_organiser
from portal.competitions import log_lines, notices
from portal.competitions.formats import ladder_challenges
from portal.competitions.models import Competition, Fixture
from portal.competitions.services.entries import existing_entry
from portal.competitions.services.lifecycle import locked, require_running
from portal.competitions.services.steps.announcements import announce_challenge, log, notify
from portal.core.exceptions import Conflict, Forbidden, Refusal


def challenge(
    ladder: Competition, actor: Player | None, challenger: Player, defenders: Sequence[Player]
) -> Fixture:
    """Challenge enough players to fill the table, or fewer. An organiser may act for a guest."""
    if challenger != actor:
        require_organiser(ladder.club, actor)
        if challenger.user:
            raise Forbidden("Players with an account make their own challenges.")
    with locked(ladder):
        if not ladder.format.has_challenges:
            raise Refusal("Only a ladder has challenges.")
        require_running(ladder)
        own = existing_entry(ladder, challenger)
        if reason := ladder_challenges.why_not_challenging(ladder, own):
            raise Conflict(reason)
        if not 0 < len(set(defenders)) == len(defenders) < ladder.seats:
            most = "one player" if ladder.seats == 2 else f"1 to {ladder.seats - 1} players"
            raise Refusal(f"Challenge {most}.")
        targets = ladder_challenges.obstacles(ladder, own)
        rivals = [existing_entry(ladder, player) for player in defenders]
        for rival in rivals:
            if reason := targets.get(rival, "is out of reach"):
                raise Conflict(f"{rival} {reason}.")
            if any(other in ladder_challenges.playing_with(ladder, rival) for other in rivals):
                raise Conflict(f"{rival} already has a game with another of those players.")
        fixture = ladder_challenges.propose(ladder, own, rivals)
        if challenger != actor:
            log(
                ladder,
                log_lines.CHALLENGED_FOR(game=str(fixture).lower(), player=challenger),
                actor,
            )
        announce_challenge(ladder, fixture)
        ladder_challenges.start_if_answered(ladder, fixture)
    return fixture


def accept(fixture: Fixture, player: Player) -> None:
    ladder = fixture.competition
    with locked(ladder):
        if not _proposed(fixture).sides.filter(entry__player=player).update(accepted=True):
            raise Forbidden("This challenge is not to you.", "no_seat")
        ladder_challenges.start_if_answered(ladder, _proposed(fixture))


def decline(fixture: Fixture, player: Player) -> None:
    """Decline a challenge. The penalty is the same as for ignoring it."""
    ladder = fixture.competition
    with locked(ladder):
        fixture = _proposed(fixture)
        side = fixture.side_of(player)
        if side is None or side.entry_id == fixture.challenger_id:
            raise Forbidden("This challenge is not to you.", "no_seat")
        others = [each.player for each in fixture.sides.all() if each != side]
        notify(ladder, others, notices.CHALLENGE_DECLINED, actor=player, game=str(fixture).lower())
        ladder_challenges.turn_down(ladder, fixture, [side.entry], log_lines.DECLINING())


def retract(fixture: Fixture, actor: Player | None) -> None:
    """Take a challenge back before it has begun, as its maker or an organiser."""
    ladder = fixture.competition
    is_own = fixture.challenger is not None and fixture.challenger.player == actor
    if not is_own:
        require_organiser(ladder.club, actor)
    with locked(ladder):
        fixture = _proposed(fixture)
        others = [side.player for side in fixture.sides.all() if side.player != actor]
        notify(ladder, others, notices.CHALLENGE_RETRACTED, actor=actor, game=fixture)
        if not is_own:
            log(ladder, log_lines.CHALLENGE_RETRACTED(game=str(fixture).lower()), actor)
        fixture.delete()


def _proposed(fixture: Fixture) -> Fixture:
    proposed = fixture.competition.fixtures.filter(status=Fixture.Status.PROPOSED)
    found = proposed.listed().filter(pk=fixture.pk).first()
    if found is None:
        raise Conflict("This is not an open challenge.")
    return found
