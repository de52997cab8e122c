"""Runs the demonstration club's competitions, through the same services as any club's."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games import AnyGame
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions.models import Competition
from portal.competitions.services import challenges, entries, setup
from portal.competitions.services.lifecycle import advance
from portal.devtools.demo.games import moves_to_the_end
from portal.matches.services.locking import locked


def run_competitions(
    club: Club, game: AnyGame, error_rates: Mapping[Player, float], rng: Random
) -> None:
    """Play a league season and a Swiss tournament to the end, and a ladder's first challenges."""
    organiser = club.organisers().get()

    def start(kind: str, name: str, **settings: Any) -> Competition:
        competition = setup.create_competition(
            club, organiser, kind=kind, name=name, game=game.name, allow_bots=True, **settings
        )
        for player in error_rates:
            entries.enter(competition, player)
        if competition.is_open:
            setup.start_now(competition, organiser)
        return competition

    play_all(start("league", "Demonstration league", repeats=False), error_rates, rng)
    play_all(start("swiss", "Demonstration cup"), error_rates, rng)
    ladder = start("ladder", "Demonstration ladder", seats=min(set(game.seat_counts) - {1}))
    rungs = [entry.player for entry in ladder.entries.order_by("rank")]
    for defender, challenger in zip(rungs[::2], rungs[1::2], strict=True):
        challenges.accept(
            challenges.challenge(ladder, challenger, challenger, [defender]), defender
        )
    play_all(ladder, error_rates, rng)


def play_all(competition: Competition, error_rates: Mapping[Player, float], rng: Random) -> None:
    """Play the competition's games, round after round, until none is in progress."""
    while matches := list(competition.fixtures.in_play().values_list("match", flat=True)):
        for match_id in matches:
            play_match(match_id, error_rates, rng)
        advance(competition)


def play_match(match_id: int, error_rates: Mapping[Player, float], rng: Random) -> None:
    with locked(match_id) as table:
        rates = [error_rates[seat.player] for seat in table.seats if seat.player]
        for seat, move in moves_to_the_end(table.match.game, table.state, rates, rng):
            table.play(table.seats[seat], move.id)
