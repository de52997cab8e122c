"""Finds a club's games, above all one that is entered or imported a second time."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from games import all_games
from portal.accounts.models import Player
from portal.cardboard.models import CardboardGame
from portal.clubs.models import Club
from portal.competitions.outcomes import Outcome
from portal.imports.services.days import possible_days
from portal.records.models import Record

ONE_SITTING = timedelta(hours=12)
ONE_SUBMISSION = timedelta(minutes=5)
TWO_DAYS = timedelta(days=2)


def usual_game(club: Club) -> str:
    """The name of the game that a form offers first: the one that the club played last."""
    return club.cardboard_games.values_list("game", flat=True).first() or all_games()[0].name


def same_game(
    club: Club, game: str, result: Mapping[Player, Outcome], played_at: datetime
) -> CardboardGame | None:
    """The game of these players that has this result already, or that is waiting for one.

    The same places without scores can well be a second game, so they match for only a few minutes.
    """
    near = club.cardboard_games.filter(
        game=game,
        played_at__range=(played_at - ONE_SITTING, played_at + ONE_SITTING),
        sides__player=next(iter(result)),
    )
    games: list[CardboardGame] = list(near.listed())
    theirs = [each for each in games if _result_of(each).keys() == result.keys()]
    is_scored = any(outcome.score is not None for outcome in result.values())
    for each in theirs:
        if _result_of(each) == result and (
            is_scored or abs(each.played_at - played_at) <= ONE_SUBMISSION
        ):
            return each
    return next((each for each in theirs if each.status == CardboardGame.Status.PLAYING), None)


def imported_twin(game: CardboardGame) -> Record | None:
    """The record that a file made of this game while it was waiting to be confirmed."""
    result = {s.player_id: (s.place, s.score) for s in game.sides.all() if s.place}
    days = possible_days(game.played_at, scored=any(s is not None for _, s in result.values()))
    near = Record.objects.of_club(game.club).filter(
        game=game.game,
        origin__batch__created_at__gte=game.played_at,
        played_at__range=(game.played_at - TWO_DAYS, game.played_at + TWO_DAYS),
        placings__player=next(iter(result)),
    )
    records: list[Record] = list(near.prefetch_related("placings"))
    for record in records:
        placed = {each.player_id: (each.place, each.score) for each in record.placings.all()}
        if placed == result and record.played_on in days:
            return record
    return None


def _result_of(game: CardboardGame) -> dict[Player, Outcome]:
    return {side.player: Outcome(side.place, side.score) for side in game.sides.all()}
