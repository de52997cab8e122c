"""A competition's output: lines of its public log, notices to players, and posts to Discord."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Phrase, render_phrase
from portal.clubs.services import discord
from portal.competitions import notices
from portal.competitions.models import Competition, Fixture, Round, Side
from portal.competitions.models.reporting import BaseSide, Reportable
from portal.competitions.outcomes import Outcome, stored
from portal.competitions.queries.rankings import rankings, rounded

MOST_PAIRINGS_POSTED = 256
"""For a round with more games, the post to Discord has only its link."""


def log(
    competition: Competition,
    line: Phrase,
    actor: Player | None = None,
    *,
    about: Fixture | None = None,
    reason: str = "",
) -> None:
    competition.log.create(
        kind=line.kind, values=line.values, actor=actor, fixture=about, reason=reason
    )


def notify(
    competition: Competition,
    players: Iterable[Player],
    kind: NoticeKind,
    /,
    *,
    about: Fixture | None = None,
    actor: Player | None = None,
    **values: object,
) -> None:
    """Send a notice that links to the game that it is `about`, or else to the competition."""
    kind.send(
        players,
        (about or competition).get_absolute_url(),
        actor=actor,
        fallback=competition.get_absolute_url() if about else "",
        competition=competition,
        **values,
    )


def notify_entrants(competition: Competition, kind: NoticeKind, /, **values: Any) -> None:
    players = [entry.player for entry in competition.entries.active().in_order()]
    notify(competition, players, kind, **values)


def timing_phrase(round: Round) -> Phrase:
    """When the round's games begin, or if they begin now, when they are due."""
    now = timezone.now()
    if round.starts_at and round.starts_at > now:
        return notices.BEGINS(when=round.starts_at)
    return notices.FINISH_BY(when=now + round.competition.round_length)


def side_phrase(side: BaseSide) -> Phrase | Player:
    if isinstance(side, Side) and side.substitute:
        return notices.SUBSTITUTE(player=side.substitute, entrant=side.entry.player)
    player: Player = side.player
    return player


def result_phrase(game: Reportable, outcomes: Sequence[Outcome] = ()) -> list[Phrase]:
    """Each side's outcome, best first. Without `outcomes`, those that the game has stored."""
    pairs = zip(game.sides.all(), outcomes or stored(game), strict=True)
    ranked = sorted(pairs, key=lambda pair: (pair[1].place is None, pair[1].place))
    return [_outcome_phrase(side, outcome) for side, outcome in ranked]


def _outcome_phrase(side: BaseSide, outcome: Outcome) -> Phrase:
    if outcome.place is None:
        return notices.FORFEIT(side=side_phrase(side))
    if outcome.score is None:
        return notices.PLACE(place=outcome.place, side=side_phrase(side))
    return notices.PLACE_AND_SCORE(place=outcome.place, side=side_phrase(side), score=outcome.score)


def announce_pairings(competition: Competition, round: Round) -> None:
    """Notify each player of their game, or of how many they have, and post the pairings."""
    timing = timing_phrase(round)
    playing = competition.entries.active().filter(sides__fixture__round=round)
    single_games, by_count = set(), defaultdict(list)
    entries: Iterable[Any] = playing.in_order().annotate(games=Count("sides"))
    for entry in entries:
        if entry.games > 1:
            by_count[entry.games].append(entry.player)
        elif entry.player.user_id:
            single_games.add(entry.pk)
    for count, players in by_count.items():
        notify(
            competition, players, notices.PAIRED_SEVERAL, round=round, count=count, timing=timing
        )
    for fixture in round.fixtures.filter(sides__entry__in=single_games).distinct().listed():
        for side in fixture.sides.all():
            if side.entry_id in single_games:
                _notify_pairing(competition, fixture, side, timing)
    _post(competition, f"pairings for {str(round).lower()}", _pairing_lines(round))


def _notify_pairing(competition: Competition, fixture: Fixture, side: Side, timing: Phrase) -> None:
    if fixture.is_bye:
        notify(competition, [side.player], notices.BYE, round=str(fixture.round).lower())
        return
    rivals = [side_phrase(each) for each in fixture.sides.all() if each != side]
    notify(
        competition,
        [side.player],
        notices.PAIRED,
        about=fixture,
        game=fixture,
        rivals=rivals,
        timing=timing,
    )


def _pairing_lines(round: Round) -> Iterator[str]:
    if round.fixtures.count() <= MOST_PAIRINGS_POSTED:
        for fixture in round.fixtures.listed():
            names = ", ".join(map(str, fixture.sides.all()))
            yield f"{fixture if fixture.division else fixture.table_name}: {names}"


def announce_result(competition: Competition, fixture: Fixture, *, corrected: bool) -> None:
    kind = notices.RESULT_CORRECTED if corrected and fixture.has_result else notices.RESULT
    result = result_phrase(fixture) if fixture.has_result else "void"
    players = [each for side in fixture.sides.all() for each in (side.player, side.entry.player)]
    notify(competition, players, kind, about=fixture, game=fixture, result=result)

    def lines() -> Iterator[str]:
        yield render_phrase(kind(competition="", game=fixture, result=result)).removeprefix(": ")

    _post(competition, "result", lines())


def announce_standings(competition: Competition, heading: str) -> None:
    has_points = competition.format.has_points

    def lines() -> Iterator[str]:
        for table in rankings(competition):
            if table.name:
                yield table.name
            for row in table.rows:
                points = f" ({rounded(row.standing.points):g})" if has_points else ""
                yield f"{ordinal(row.rank)} {row.entry}{points}"

    _post(competition, heading, lines())


def announce_challenge(competition: Competition, fixture: Fixture) -> None:
    assert fixture.challenger is not None
    challenger = fixture.challenger.player
    defenders = [side for side in fixture.sides.all() if side.entry != fixture.challenger]
    asked = [side.player for side in defenders if not side.accepted]
    values = {"player": challenger, "when": fixture.deadline}
    notify(competition, asked, notices.CHALLENGED, about=fixture, actor=challenger, **values)
    names = ", ".join(map(str, defenders))
    _post(competition, "challenge", [f"{challenger} challenges {names}."])


def _post(competition: Competition, heading: str, lines: Iterable[str]) -> None:
    title = f"{competition}: {heading}"
    discord.post(competition.club, title, lines, competition.get_absolute_url())
