"""The rules of a ladder's challenges: who may be challenged, and what each answer leads to."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils import timezone

from portal.accounts.notifications.wording import Phrase
from portal.competitions import log_lines, notices
from portal.competitions.algorithms.ladder import within_reach
from portal.competitions.durations import counted, in_words
from portal.competitions.formats.ladder_rungs import drop_down, on_holiday
from portal.competitions.models import Competition, Entry, Fixture, Side
from portal.competitions.services.steps.announcements import notify
from portal.competitions.services.steps.fixtures import start_fixture
from portal.social.queries import kept_apart


def why_not_challenging(ladder: Competition, own: Entry) -> str:
    """Why this entrant cannot make a challenge now, or "" if they can."""
    if ladder.paused_at:
        return "The ladder is paused."
    if ladder.is_closing:
        return "The ladder has closed."
    if own.pk in on_holiday(ladder):
        return "You cannot challenge while on holiday."
    if _is_busy(ladder, own):
        return f"The limit is {counted(ladder.open_challenges, 'open challenge')} at a time."
    return ""


def obstacles(ladder: Competition, own: Entry) -> dict[Entry, str]:
    """Maps each rival within reach, from the top, to why they cannot be challenged now, or ""."""
    rungs = {e.pk: e for e in ladder.entries.seeded().exclude(rank=None).order_by("rank")}
    met_lately = ladder.fixtures.filter(
        sides__entry=own,
        status=Fixture.Status.FINISHED,
        finished_at__gt=timezone.now() - ladder.rematch_after,
    )
    resting = set(Side.objects.filter(fixture__in=met_lately).values_list("entry", flat=True))
    playing, apart = playing_with(ladder, own), kept_apart(own.player)
    found = {}
    for pk in within_reach(list(rungs), own.pk, ladder.reach, on_holiday(ladder)):
        rival = rungs[pk]
        if rival in playing:
            found[rival] = "already has a game with you"
        elif rival.player_id in apart:
            found[rival] = "cannot be challenged by you"
        elif pk in resting:
            found[rival] = f"played you in the last {in_words(ladder.rematch_after)}"
        else:
            found[rival] = "can take no more challenges" if _is_busy(ladder, rival) else ""
    return found


def playing_with(ladder: Competition, entry: Entry) -> set[Entry]:
    """The entries with which this one already has a challenge or a game."""
    games = ladder.fixtures.pending().filter(sides__entry=entry)
    return set(ladder.entries.filter(sides__fixture__in=games)) - {entry}


def propose(ladder: Competition, own: Entry, rivals: Sequence[Entry]) -> Fixture:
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


def start_if_answered(ladder: Competition, fixture: Fixture) -> None:
    """Start the game once all defenders have accepted. Delete the challenge if none is left."""
    sides = list(fixture.sides.all())
    if len(sides) < 2 or all(side.entry_id != fixture.challenger_id for side in sides):
        notify(ladder, [side.player for side in sides], notices.CHALLENGE_OFF, game=fixture)
        fixture.delete()
    elif all(side.accepted for side in sides):
        start_fixture(ladder, fixture)
        players, when = [side.player for side in sides], fixture.deadline
        notify(ladder, players, notices.CHALLENGE_ON, about=fixture, game=fixture, when=when)


def call_off_unanswered(ladder: Competition) -> None:
    """Remove the challenges that still await an answer, and tell their players."""
    proposed = ladder.fixtures.filter(status=Fixture.Status.PROPOSED)
    for fixture in proposed.listed():
        players = [side.player for side in fixture.sides.all()]
        notify(ladder, players, notices.CHALLENGE_OFF, game=fixture)
    proposed.delete()


def leave(ladder: Competition, fixture: Fixture, entries: Sequence[Entry]) -> None:
    Side.objects.filter(fixture=fixture, entry__in=entries).delete()
    start_if_answered(ladder, ladder.fixtures.listed().get(pk=fixture.pk))


def lapse(ladder: Competition, fixture: Fixture) -> None:
    """The time to answer has run out: treat the defenders who did not answer as declining."""
    silent = [side.entry for side in fixture.sides.all() if not side.accepted]
    players = [entry.player for entry in silent]
    notify(ladder, players, notices.CHALLENGE_LAPSED, game=str(fixture).lower())
    turn_down(ladder, fixture, silent, log_lines.IGNORING())


def turn_down(ladder: Competition, fixture: Fixture, entries: list[Entry], why: Phrase) -> None:
    """Take these defenders out of a challenge. They drop down unless they are on holiday."""
    away = on_holiday(ladder)
    drop_down(ladder, [entry for entry in entries if entry.pk not in away], why)
    leave(ladder, fixture, entries)


def _is_busy(ladder: Competition, entry: Entry) -> bool:
    return ladder.fixtures.pending().filter(sides__entry=entry).count() >= ladder.open_challenges
