"""The figures of a series, as JSON data. Those who share a first place share the win."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median, pstdev
from typing import NamedTuple

from bots.arena.series import Outcome, Series
from engine import JSON
from engine.intervals import wilson
from games import get_game


class Seat(NamedTuple):
    """How one bot did in one game."""

    number: int
    bot: int
    win: float
    score: int
    position: int
    character: str | None
    breakdown: Mapping[str, int]
    traits: tuple[str, ...]


def report(series: Series, outcomes: Iterable[Outcome]) -> JSON:
    game = get_game(series.game)
    played = sorted(outcomes, key=lambda outcome: outcome.number)
    seats = [_seat(series, outcome, bot) for outcome in played for bot in range(len(series.bots))]
    titles = Counter(game.solo_title(seat.score) for seat in seats if len(series.bots) == 1)
    return series.heading() | {
        "games": len(played),
        "bots": [
            _standing(level, [seat for seat in seats if seat.bot == bot])
            for bot, level in enumerate(series.bots)
        ],
        "positions": [
            _standing(str(position + 1), [seat for seat in seats if seat.position == position])
            for position in sorted({seat.position for seat in seats})
        ],
        "characters": [
            _standing(character.id, [seat for seat in seats if seat.character == character.id])
            for character in game.characters
        ],
        "categories": [_spread(category.id, seats) for category in game.categories],
        "traits": [_trait(trait.id, seats, len(played)) for trait in game.traits],
        "titles": [
            {"name": rank.title, **_share("share", titles[rank.title], len(played))}
            for rank in game.solo_ranks
            if titles
        ],
        "moves": _uses([outcome.moves for outcome in played]),
        "subjects": _uses(
            [outcome.subjects for outcome in played],
            offered={subject for outcome in played for subject in outcome.offered},
        ),
    }


def _seat(series: Series, outcome: Outcome, bot: int) -> Seat:
    result, seat = outcome.result, series.seat_of(bot, outcome.number)
    return Seat(
        outcome.number,
        bot,
        1 / result.places.count(1) if result.places[seat] == 1 else 0,
        result.scores[seat],
        result.positions[seat],
        result.characters[seat],
        result.breakdown[seat],
        result.traits[seat],
    )


def _share(name: str, successes: float, trials: int) -> JSON:
    return {
        name: successes / trials if trials else None,
        f"{name}_interval": list(wilson(successes, trials)),
    }


def _standing(name: str, seats: Sequence[Seat]) -> JSON:
    return {
        "name": name,
        "games": len(seats),
        **_share("win_share", sum(seat.win for seat in seats), len(seats)),
        "median_score": median(seat.score for seat in seats) if seats else None,
        "mean_score": fmean(seat.score for seat in seats) if seats else None,
    }


def _trait(trait: str, seats: Sequence[Seat], games: int) -> JSON:
    holders = [seat for seat in seats if trait in seat.traits]
    in_games = len({seat.number for seat in holders})
    return _standing(trait, holders) | _share("game_share", in_games, games)


def _spread(category: str, seats: Sequence[Seat]) -> JSON:
    points = [seat.breakdown[category] for seat in seats]
    winners = [seat.breakdown[category] for seat in seats if seat.win]
    winning_scores = sum(seat.score for seat in seats if seat.win)
    return {
        "name": category,
        "mean": fmean(points),
        "deviation": pstdev(points),
        "lowest": min(points),
        "median": median(points),
        "highest": max(points),
        "winners_mean": fmean(winners) if winners else None,
        "winners_share": sum(winners) / winning_scores if winning_scores > 0 else None,
    }


def _uses(counts: Sequence[Mapping[str, int]], offered: Iterable[str] = ()) -> list[JSON]:
    totals = Counter(dict.fromkeys(offered, 0))
    for each in counts:
        totals.update(each)
    return [
        {
            "name": name,
            "uses": uses,
            "per_game": uses / len(counts),
            "game_share": sum(name in each for each in counts) / len(counts),
        }
        for name, uses in sorted(totals.items())
    ]
