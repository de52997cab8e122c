"""The demonstration club's competitions, run as any club's are."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games import AnyGame
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions import challenges, entries, setup
from portal.competitions.models import Competition
from portal.competitions.running import advance
from portal.matches.locking import locked
from portal.stats.demo.games import moves_to_the_end

Kind = Competition.Kind


def hold_competitions(
    club: Club, game: AnyGame, carelessness: Mapping[Player, float], chance: Random
) -> None:
    """A league's season and a tournament, played to the end, and a ladder's first challenges."""
    organiser = club.organisers().get()

    def start(kind: str, name: str, **settings: Any) -> Competition:
        competition = setup.create_competition(
            club, organiser, kind=kind, name=name, game=game.name, allow_bots=True, **settings
        )
        for player in carelessness:
            entries.enter(competition, player)
        if competition.is_open:
            setup.start_now(competition, organiser)
        return competition

    _play_all(start(Kind.LEAGUE, "Demonstration league", repeats=False), carelessness, chance)
    _play_all(start(Kind.SWISS, "Demonstration cup"), carelessness, chance)
    ladder = start(Kind.LADDER, "Demonstration ladder", seats=min(set(game.seat_counts) - {1}))
    rungs = [entry.player for entry in ladder.entries.order_by("rank")]
    for defender, challenger in zip(rungs[::2], rungs[1::2], strict=True):
        challenges.accept(
            challenges.challenge(ladder, challenger, challenger, [defender]), defender
        )
    _play_all(ladder, carelessness, chance)


def _play_all(
    competition: Competition, carelessness: Mapping[Player, float], chance: Random
) -> None:
    while matches := list(competition.fixtures.in_play().values_list("match", flat=True)):
        for match_id in matches:
            with locked(match_id) as table:
                slips = [carelessness[seat.player] for seat in table.seats if seat.player]
                for seat, move in moves_to_the_end(competition.game, table.state, slips, chance):
                    table.play(table.seats[seat], move.id)
        advance(competition)
