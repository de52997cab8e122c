"""Gives the demonstration club a weekly night, with cardboard games and an announcement."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from random import Random

from django.utils import timezone

from games import all_games
from portal.accounts.models import Player
from portal.cardboard.models import CardboardGame
from portal.cardboard.services import games
from portal.cardboard.services.validation import SeatEntry
from portal.clubhouse.services.announcements import announce
from portal.clubs.models import Club
from portal.devtools.demo.games import moves_to_the_end
from portal.nights.models import Answer
from portal.nights.recurrence import Repeat
from portal.nights.services import answers, attendance, planning, tables

CAP = 6
NEWS = "Our nights now have standings. Each player's best two nights count, so one absence is free."


def hold_nights(club: Club, error_rates: Mapping[Player, float], count: int, rng: Random) -> None:
    """Hold `count` nights in the past weeks, and fill the next one and its waiting list."""
    organiser, players = club.organisers().get(), list(error_rates)
    first_day = timezone.localdate() + timedelta(days=3) - timedelta(weeks=count)
    series = planning.create_series(
        club,
        organiser,
        name="Demonstration night",
        starts_at=datetime.combine(first_day, time(19)),
        repeat=Repeat.WEEKLY,
        place="The potting shed",
        capacity=CAP,
        best_of=2,
    )
    *held, following = series.nights.all()[: count + 1]
    offered = all_games()[::-1]  # The quickest first.
    for number, night in enumerate(held):
        attendance.mark(night, organiser, rng.sample(players, CAP))
        for table in tables.seat(night, organiser, game=offered[number % len(offered)].name):
            assert table.game is not None
            games.set_result(table.game, organiser, seats=_play(table.game, error_rates, rng))
    for player in players:
        reply = Answer.Reply.MAYBE if player == players[-1] else Answer.Reply.YES
        answers.answer(following, player, reply)
    announce(club, organiser, NEWS)


def _play(game: CardboardGame, error_rates: Mapping[Player, float], rng: Random) -> list[SeatEntry]:
    """Have bots play the game on the engine, and fill in its score pad."""
    rates = [error_rates[side.player] for side in game.sides.all()]
    state = game.rules.new(len(rates), rng.getrandbits(128))
    for seat, move in moves_to_the_end(game.game, state, rates, rng):
        state.apply(seat, move)
    result = state.result()
    assert result is not None
    return [
        SeatEntry(place=place, character=character, breakdown=breakdown)
        for place, character, breakdown in zip(
            result.places, result.characters, result.breakdown, strict=True
        )
    ]
