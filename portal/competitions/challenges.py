"""Making and answering challenges on a ladder."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone

from portal.accounts.models import Player
from portal.clubs.membership import require_organiser
from portal.competitions import ladders
from portal.competitions.announcements import announce_challenge, log, tell
from portal.competitions.arithmetic.ladder import within_reach
from portal.competitions.entries import existing_entry
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.running import changing, require_running
from portal.competitions.terms import counted, in_words
from portal.refusals import Conflict, Forbidden, Refusal


def challenge(
    ladder: Competition, actor: Player | None, challenger: Player, defenders: Sequence[Player]
) -> Fixture:
    """Challenge as many as the table has other seats, or fewer. Organisers act for guests."""
    if challenger != actor:
        require_organiser(ladder.club, actor)
        if challenger.user:
            raise Forbidden("Players with an account make their own challenges.")
    with changing(ladder):
        if not ladder.is_ladder:
            raise Refusal("Only a ladder has challenges.")
        require_running(ladder)
        own = existing_entry(ladder, challenger)
        if reason := why_not_challenging(ladder, own):
            raise Conflict(reason)
        if not 0 < len(set(defenders)) == len(defenders) < ladder.seats:
            most = "one player" if ladder.seats == 2 else f"1 to {ladder.seats - 1} players"
            raise Refusal(f"Challenge {most}.")
        targets = obstacles(ladder, own)
        rivals = [existing_entry(ladder, player) for player in defenders]
        for rival in rivals:
            if reason := targets.get(rival, "is out of reach"):
                raise Conflict(f"{rival} {reason}.")
            if any(other in _playing_with(ladder, rival) for other in rivals):
                raise Conflict(f"{rival} already has a game with another of those players.")
        fixture = _propose(ladder, own, rivals)
        if challenger != actor:
            log(ladder, f"Made {str(fixture).lower()} for {{player}}.", actor, player=challenger)
        announce_challenge(ladder, fixture)
        ladders.start_if_answered(ladder, fixture)
    return fixture


def accept(fixture: Fixture, player: Player) -> None:
    ladder = fixture.competition
    with changing(ladder):
        if not _proposed(fixture).sides.filter(entry__player=player).update(accepted=True):
            raise Forbidden("This challenge is not to you.", "no_seat")
        ladders.start_if_answered(ladder, _proposed(fixture))


def retract(fixture: Fixture, actor: Player | None) -> None:
    """Take a challenge back before it has begun, as its maker or an organiser."""
    ladder = fixture.competition
    is_own = fixture.challenger is not None and fixture.challenger.player == actor
    if not is_own:
        require_organiser(ladder.club, actor)
    with changing(ladder):
        fixture = _proposed(fixture)
        others = [side.player for side in fixture.sides.all() if side.player != actor]
        tell(ladder, others, f"{fixture} is taken back.")
        if not is_own:
            log(ladder, f"Took back {str(fixture).lower()}.", actor)
        fixture.delete()


def why_not_challenging(ladder: Competition, own: Entry) -> str:
    if ladder.paused_at:
        return "The ladder is paused."
    if ladder.is_closing:
        return "The ladder has closed."
    if own.pk in ladders.on_holiday(ladder):
        return "You cannot challenge while on holiday."
    if _is_busy(ladder, own):
        return f"The limit is {counted(ladder.open_challenges, 'open challenge')} at a time."
    return ""


def obstacles(ladder: Competition, own: Entry) -> dict[Entry, str]:
    """Everyone within reach, from the top, with why they cannot be challenged just now, or ""."""
    rungs = {e.pk: e for e in ladder.entries.seeded().exclude(rank=None).order_by("rank")}
    met_lately = ladder.fixtures.filter(
        sides__entry=own,
        status=Fixture.Status.FINISHED,
        finished_at__gt=timezone.now() - ladder.rematch_after,
    )
    resting = set(Side.objects.filter(fixture__in=met_lately).values_list("entry", flat=True))
    playing = _playing_with(ladder, own)
    found = {}
    for pk in within_reach(list(rungs), own.pk, ladder.reach, ladders.on_holiday(ladder)):
        rival = rungs[pk]
        if rival in playing:
            found[rival] = "already has a game with you"
        elif pk in resting:
            found[rival] = f"played you in the last {in_words(ladder.rematch_after)}"
        else:
            found[rival] = "can take no more challenges" if _is_busy(ladder, rival) else ""
    return found


def _is_busy(ladder: Competition, entry: Entry) -> bool:
    return ladder.fixtures.pending().filter(sides__entry=entry).count() >= ladder.open_challenges


def _playing_with(ladder: Competition, entry: Entry) -> set[Entry]:
    games = ladder.fixtures.pending().filter(sides__entry=entry)
    return set(ladder.entries.filter(sides__fixture__in=games)) - {entry}


def _propose(ladder: Competition, own: Entry, rivals: Sequence[Entry]) -> Fixture:
    fixture = ladder.fixtures.create(
        number=(ladder.fixtures.aggregate(last=Max("number"))["last"] or 0) + 1,
        challenger=own,
        status=Fixture.Status.PROPOSED,
        deadline=timezone.now() + ladder.answer_within,
    )
    # Guests and our own bots cannot answer, so they are taken to accept.
    Side.objects.bulk_create(
        Side(fixture=fixture, entry=each, seat=seat, accepted=not (seat and each.player.user))
        for seat, each in enumerate([own, *rivals])
    )
    return ladder.fixtures.listed().get(pk=fixture.pk)


def _proposed(fixture: Fixture) -> Fixture:
    proposed = fixture.competition.fixtures.filter(status=Fixture.Status.PROPOSED)
    found = proposed.listed().filter(pk=fixture.pk).first()
    if found is None:
        raise Conflict("This is not an open challenge.")
    return found
