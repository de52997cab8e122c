"""Gives the house club some demonstration players, so that the home page has leaders."""

from collections.abc import Mapping
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from games import all_games
from portal.accounts.models import Player
from portal.clubs.models import Club
from portal.competitions.models import Competition
from portal.competitions.services import deals, entries
from portal.competitions.services.lifecycle import advance, locked
from portal.core.exceptions import Conflict
from portal.devtools.demo.competitions import play_all, play_match
from portal.houseclub.queries import current_club
from portal.houseclub.services import open_programme
from portal.matches.models import Match

PLAYERS = 4


def take_part(
    club: Club, error_rates: Mapping[Player, float], deal_count: int, rng: Random
) -> None:
    """Enter every competition. Play the first deals, and a league season of the quickest game."""
    players = list(error_rates)[:PLAYERS]
    for competition in club.competitions.under_way():
        with locked(competition):
            competition.allow_bots = True
        will_play = competition.game == all_games()[-1].name
        has_to_wait = competition.format.has_divisions and not will_play
        # A league that is not played out here stays short of its start, for people to fill.
        for player in players[:1] if has_to_wait else rng.sample(players, len(players)):
            entries.enter(competition, player)
        if competition.format.has_deals:
            for _ in range(deal_count):
                for player in players:
                    play_match(deals.play(competition, player).pk, error_rates, rng)
                with locked(competition):
                    competition.deals.open().update(closes_at=timezone.now())
        elif competition.format.has_divisions and will_play:
            with locked(competition):
                competition.starts_at = timezone.now()
            advance(competition)
            play_all(competition, error_rates, rng)


def clear(players: QuerySet[Player]) -> list[int]:
    """Set up afresh the competitions that these players entered. Returns their records' ids."""
    entered = Competition.objects.filter(club__staff_run=True, entries__player__in=players)
    theirs = Competition.objects.filter(series__in=entered.values("series"))
    matches = Match.objects.filter(
        pk__in=[
            *theirs.values_list("fixtures__match", flat=True),
            *theirs.values_list("deals__attempts__match", flat=True),
            *theirs.values_list("deals__par", flat=True),
        ]
    )
    people = Player.objects.exclude(pk__in=players).exclude(kind=Player.Kind.BOT)
    if matches.filter(seats__player__in=people).exists():
        raise Conflict(
            "People have played in the house club beside the demonstration, so it stays."
        )
    records = list(matches.exclude(record=None).values_list("record", flat=True))
    matches.delete()
    theirs.delete()
    if club := current_club():
        open_programme(club)
    return records
