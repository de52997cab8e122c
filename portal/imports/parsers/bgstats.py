"""Parses the JSON that the BG Stats app exports."""

import msgspec

from portal.imports.parsers import limits
from portal.imports.parsers.datatypes import RawGame, RawSeat, Reading, UnreadableFile
from portal.imports.parsers.text import fold, quote, tidy
from portal.imports.parsers.titles import TitleFilter
from portal.imports.parsers.unusable import IN_TEAMS


class Listed(msgspec.Struct, rename="camel"):
    """An item in the export's list of players or its list of games."""

    id: int
    name: str | None = None
    is_anonymous: bool | None = None
    cooperative: bool | None = None


class Score(msgspec.Struct, rename="camel"):
    player_ref_id: int
    score: str | int | float | None = None
    winner: bool | None = None
    rank: int | None = None
    role: str | None = None
    seat_order: int | None = None
    team: str | int | None = None


class Play(msgspec.Struct, rename="camel"):
    game_ref_id: int
    uuid: str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    player_scores: list[Score] | None = None


class Export(msgspec.Struct):
    players: list[Listed]
    games: list[Listed]
    plays: list[msgspec.Raw]
    """Left undecoded here, so that one bad play can be skipped without losing the others."""


def bgstats_games(text: str, titles: TitleFilter, reading: Reading) -> list[RawGame]:
    reading.source, reading.layout = "bgstats", "a BG Stats export"
    try:
        export = msgspec.json.decode(text, type=Export, strict=False)
    except msgspec.ValidationError as error:
        raise UnreadableFile(f"This JSON is not an export from BG Stats: {error}.") from None
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(f"The file is damaged: {error}. Export it again.") from None
    limits.check_rows(len(export.plays))
    players = {player.id: player for player in export.players}
    names = {game.id: tidy(game.name or "") for game in export.games}
    cooperative = {game.id for game in export.games if game.cooperative}
    owners: dict[str, int] = {}
    games, rows = [], 0
    for number, raw in enumerate(export.plays, 1):
        try:
            play = msgspec.json.decode(raw, type=Play, strict=False)
        except (ValueError, RecursionError) as error:
            reading.skip(number, f"It cannot be read: {error}.")
            continue
        scores = play.player_scores or []
        limits.check_rows(rows := rows + len(scores))
        if not names.get(play.game_ref_id):
            reading.skip(number, "Its game has no name in the file's list of games.")
        elif not titles.matches(names[play.game_ref_id], number):
            continue
        elif any(score.player_ref_id not in players for score in scores):
            reading.skip(number, "One of its players is not in the file's list of players.")
        elif play.ignored:
            reading.skip(number, "It is marked as ignored for statistics.")
        elif play.game_ref_id in cooperative:
            reading.skip(number, "It is a cooperative play.")
        elif play.uses_teams and _shares_a_team(scores):
            reading.skip(number, IN_TEAMS)
        elif any(players[score.player_ref_id].is_anonymous for score in scores):
            reading.skip(number, "It has an anonymous player.")
        else:
            seats = [_seat(number, score, players[score.player_ref_id]) for score in scores]
            for seat, score in zip(seats, scores, strict=True):
                owner = owners.setdefault(fold(seat.player), score.player_ref_id)
                if seat.player and owner != score.player_ref_id:
                    reading.fault(0, f"Two players are called {quote(seat.player)}. Rename one.")
            uuid, date = tidy(play.uuid or "").lower()[:36], tidy(play.play_date or "")
            games.append(RawGame(number, uuid, date, seats=seats))
    return games


def _shares_a_team(scores: list[Score]) -> bool:
    return len({score.team for score in scores}) < len(scores)


def _seat(number: int, score: Score, player: Listed) -> RawSeat:
    """Convert a player's score. The app writes 0 for a rank or seat order that is not set."""
    return RawSeat(
        number,
        tidy(player.name or ""),
        score="" if score.score is None else tidy(str(score.score)),
        place=str(score.rank or ""),
        character=tidy(score.role or ""),
        position=str(score.seat_order or ""),
        won=bool(score.winner),
    )
