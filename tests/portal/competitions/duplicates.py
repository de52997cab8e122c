"""Plays duplicate deals for the tests. The rules have their own, and a whole game is slow."""

import math
from collections import defaultdict
from fractions import Fraction

from django.db import transaction

from engine import Result
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import deals
from portal.matches.models import Match
from portal.matches.services import ending
from portal.matches.services.locking import locked
from portal.records.models import Placing, Record
from tests.portal.competitions.playing import player


def finish(match, score):
    """End a solo game with this score, and give its record."""
    with locked(match.pk) as table:
        character = table.match.rules.characters[0].id
        figures = {"breakdown": ({},), "traits": ((),), "positions": (0,)}
        progress = ((score // 2, score),)
        result = Result((score,), (1,), characters=(character,), progress=progress, **figures)
        ending.finish(table, result)
    return table.match.record


@transaction.atomic
def attempt(season, entrant, score=None):
    """Begin the open deal, and with a score finish it. The par game is kept from the bots."""
    match = deals.play(season, entrant)
    Match.objects.filter(par_of__competition=season).update(bots_called=None)
    if score is not None:
        finish(match, score)
    return Match.objects.get(pk=match.pk)


def play_deal(season, **scores):
    """Have these players, by name, score so much at the open deal."""
    return {name: attempt(season, player(name), score) for name, score in scores.items()}


def close_now(season, organiser):
    deal = season.deals.open().get()
    deals.close_deal(season, organiser, deal=deal.number)
    deal.refresh_from_db()
    return deal


def recount(season, fields):
    """Each player's percentage, from the club's records alone.

    `fields` has, for each closed deal in order, who was entered at its close or had begun it.
    """
    percentages = defaultdict(list)
    for deal, field in zip(season.deals.closed(), fields, strict=True):
        records = Record.objects.of_club(season.club).filter(seed=deal.seed)
        placings = Placing.objects.filter(record__in=records, player__in=field)
        scores = dict(placings.values_list("player", "score"))
        for who, score in scores.items():
            rivals = [scores.get(each.pk, -math.inf) for each in field if each.pk != who]
            earned = sum(2 * (score > other) + (score == other) for other in rivals)
            percentages[who].append(Fraction(100 * earned, 2 * len(rivals)) if rivals else 50)
    counting = min(len(fields), season.round_count - season.format_settings["dropped"])
    return {
        who: Fraction(sum(sorted(own, reverse=True)[:counting]), counting)
        for who, own in percentages.items()
    }


def check_standings(season, fields):
    season.refresh_from_db()
    expected, [table] = recount(season, fields), rankings(season)
    found = {row.entry.player_id: row.standing.points for row in table.rows if row.standing.games}
    assert found == expected
    staying = [row.standing.points for row in table.rows if row.entry.is_active]
    assert staying == sorted(staying, reverse=True)
    if season.status == "finished":
        assert [row.entry.rank for row in table.rows] == [row.rank for row in table.rows]
