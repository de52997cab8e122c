"""What a competition says: in its public log, to its players, and on its club's webhook."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from portal.accounts.models import Player
from portal.accounts.notices import notify
from portal.clubs import discord
from portal.competitions.models import Competition, Fixture, Round
from portal.competitions.rankings import rankings, rounded


def log(
    competition: Competition,
    template: str,
    actor: Player | None = None,
    *,
    player: Player | None = None,
    other: Player | None = None,
    about: Fixture | None = None,
    reason: str = "",
) -> None:
    competition.log.create(
        template=template, actor=actor, player=player, other=other, fixture=about, reason=reason
    )


def tell(
    competition: Competition,
    players: Iterable[Player],
    text: str,
    *,
    about: Fixture | None = None,
    when: datetime | None = None,
) -> None:
    """Send a notice. With `when`, the text ends in that time, in each reader's own zone."""
    path = (about or competition).get_absolute_url()
    by_zone: defaultdict[str, list[Player]] = defaultdict(list)
    for player in players:
        if player.user:
            by_zone[player.user.time_zone if when else "UTC"].append(player)
    for zone, readers in by_zone.items():
        ending = f" {when.astimezone(ZoneInfo(zone)):%a %d %b, %H:%M %Z}." if when else ""
        notify(readers, f"{competition}: {text}{ending}", path)


def tell_entrants(competition: Competition, text: str, when: datetime | None = None) -> None:
    players = [entry.player for entry in competition.entries.active().in_order()]
    tell(competition, players, text, when=when)


def announce_pairings(competition: Competition, round: Round) -> None:
    fixtures = list(competition.fixtures.filter(round=round).listed())
    games: defaultdict[Player, list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        for side in fixture.sides.all():
            if side.entry.is_active:
                games[side.player].append(fixture)
    assert round.starts_at is not None
    if round.starts_at > timezone.now():
        ending, when = "Play begins", round.starts_at
    else:
        ending, when = "Finish by", timezone.now() + competition.round_length
    for player, (first, *more) in games.items():
        if more:
            text = f"{round} has {len(more) + 1} games for you. {ending}"
            tell(competition, [player], text, when=when)
        elif first.is_bye:
            tell(competition, [player], f"You have a bye in {str(round).lower()}.")
        else:
            rivals = ", ".join(str(side) for side in first.sides.all() if side.player != player)
            text = f"{first}: you play {rivals}. {ending}"
            tell(competition, [player], text, about=first, when=when)
    lines = (
        f"{each if each.division else each.table_name}: {', '.join(map(str, each.sides.all()))}"
        for each in fixtures
    )
    _post(competition, f"pairings for {str(round).lower()}", lines)


def announce_result(competition: Competition, fixture: Fixture, *, corrected: bool) -> None:
    result = describe_result(fixture) if fixture.has_result else "void"
    text = f"{fixture}{' is corrected' if corrected and fixture.has_result else ''}: {result}."
    sides = fixture.sides.all()
    players = {player for side in sides for player in (side.player, side.entry.player)}
    tell(competition, players, text, about=fixture)
    _post(competition, "result", [text])


def announce_standings(competition: Competition, heading: str) -> None:
    def lines() -> Iterator[str]:
        for table in rankings(competition):
            if table.name:
                yield table.name
            for row in table.rows:
                points = f" ({rounded(row.standing.points):g})" if competition.has_points else ""
                yield f"{ordinal(row.rank)} {row.entry}{points}"

    _post(competition, heading, lines())


def announce_challenge(competition: Competition, fixture: Fixture) -> None:
    defenders = [side for side in fixture.sides.all() if side.entry != fixture.challenger]
    asked = [side.player for side in defenders if not side.accepted]
    text = f"{fixture.challenger} challenges you. Accept by"
    tell(competition, asked, text, about=fixture, when=fixture.deadline)
    names = ", ".join(map(str, defenders))
    _post(competition, "challenge", [f"{fixture.challenger} challenges {names}."])


def describe_result(fixture: Fixture, *, for_log: bool = False) -> str:
    """The log gets seats in the place of names, which it fills in on reading."""
    parts = []
    for side in sorted(fixture.sides.all(), key=lambda side: (side.place is None, side.place)):
        score = "" if side.score is None else f" ({side.score})"
        who = f"{{{side.seat}}}" if for_log else side
        parts.append(f"{ordinal(side.place)} {who}{score}" if side.place else f"{who} forfeits")
    return ", ".join(parts)


def _post(competition: Competition, heading: str, lines: Iterable[str]) -> None:
    title = f"{competition}: {heading}"
    discord.post(competition.club, title, lines, competition.get_absolute_url())
