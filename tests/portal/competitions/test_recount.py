"""Each kind of competition goes through random upheavals, and must add up after every one."""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from fractions import Fraction
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction

from portal.accounts.models import Player
from portal.competitions.algorithms.divisions import tier_of
from portal.competitions.queries import trophies
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import setup
from portal.core.exceptions import Refusal
from portal.ratings.models import Rating
from portal.records.models import Placing, Record
from portal.stats.models import Career, Rivalry, Slice
from tests.portal.competitions.playing import in_play, rule
from tests.portal.competitions.upheavals import NothingToDo, Upheavals

SEEDS = range(int(os.environ.get("RECOUNT_SEEDS", 1)))
"""Ask for more to search further."""
STEPS = 12
SETTINGS = {
    "swiss": {"round_count": 3},
    "round_robin": {},
    "knockout": {},
    "league": {"division_size": 3, "promoted": 1, "season_break": timedelta(days=300)},
    "ladder": {"rematch_after": timedelta(0)},
}
PLAYERS_OWN_DOING = {"play_and_resign", "delete"}


def recount(competition):
    """Each entry's points and wins, from the records alone but for byes and walkovers."""
    points, wins = Counter(), Counter()
    others = competition.club.competitions.exclude(pk=competition.pk)
    ours = Record.objects.of_club(competition.club).filter(hidden_until=None)
    records = {record.pk: record for record in ours.exclude(fixture__competition__in=others)}
    for game in competition.fixtures.listed():
        seated = game.seated()
        if record := records.pop(game.record_id, None):
            placings = list(record.placings.all())
            assert [each.player for each in placings] == [side.player for side in seated]
            pairs = zip(seated, placings, strict=True)
            places = {side.entry_id: each.place for side, each in pairs if not each.left}
        elif game.has_result:
            places = {side.entry_id: side.place for side in seated if side.place}
            assert len(places) < 2, "A game that two people finished has a record."
        else:
            if game.is_bye and game.round.started and seated:
                points[seated[0].entry_id] += Fraction(str(competition.bye_points))
            continue
        if game.round and game.round.is_final and competition.kind != "knockout":
            continue
        scale = competition.scoring.by_place(game.sides.count())
        for entry, place in places.items():
            level = list(places.values()).count(place)
            points[entry] += sum(scale[place - 1 : place - 1 + level]) / level
            wins[entry] += place == 1
    assert not records, "Every record that the club counts belongs to a game."
    return points, wins


def check_standings(competition, tables):
    points, wins = recount(competition)
    for table in tables:
        assert [row.rank for row in table.rows] == list(range(1, len(table.rows) + 1))
        for row in table.rows:
            assert (row.standing.points, row.standing.wins) == (
                points[row.entry.pk],
                wins[row.entry.pk],
            )
        if competition.format.has_points:
            staying = [points[row.entry.pk] for row in table.rows if row.entry.is_active]
            assert staying == sorted(staying, reverse=True)


def check_honours(competition, tables):
    """The podium and the trophies go to the same people, at their ranks in the table."""
    if competition.status != "finished":
        assert not trophies.winners().filter(competition=competition).exists()
        return
    held = {}
    for table in tables:
        for row in table.rows:
            for trophy in trophies.podiums(row.entry.player, None):
                assert (trophy.place, row.entry.is_active) == (row.rank, True)
                held[row.entry] = trophy.place
            if row.rank <= 3 and row.entry.is_active:
                has_played = row.entry.sides.filter(fixture__begun=True, place__isnull=False)
                assert row.entry in held or not has_played.exists()
    top = [row.entry for row in tables[0].rows if row.entry in held] if tables else []
    assert trophies.podium(competition) == top


def check_promotions(season, tables):
    """Whoever is marked Up or Down is placed so in the next season, and nobody else is."""
    following = season.next_season()
    if following is None:
        return
    assert following.is_open
    groups = enumerate(following.format.preview_divisions(), 1)
    tiers = {e.player: tier_of(n, following.tier_widths) for n, group in groups for e in group}
    for table in tables:
        tier = tier_of(table.division, season.tier_widths)
        for row in table.rows:
            next_tier = tiers.get(row.entry.player, tier) if row.entry.is_active else tier
            moves = "promoted" if next_tier < tier else "relegated" if next_tier > tier else ""
            assert row.zone == moves


def ratings(**conditions):
    rows = Rating.objects.filter(**conditions).values_list("list", "player", "value", "games")
    return {(list, player): (round(value, 6), games) for list, player, value, games in rows}


def figures():
    tallies = [model.objects.values_list("key", "games", "counts") for model in (Slice, Career)]
    tallies.append(Rivalry.objects.values_list("key", "games", "counts"))
    return ratings(), [sorted(rows) for rows in tallies]


def history():
    """Every row that `rebuild` works from."""
    return [list(model.objects.order_by("pk").values_list()) for model in (Record, Placing, Player)]


def check_rebuild(passed):
    """Rebuilding is the slow check, so it is not repeated for a state that has just `passed` it."""
    state = history(), figures()
    if state not in passed:
        call_command("rebuild", stdout=StringIO())
        assert figures() == state[1]
        passed[:] = [state]


def check_everything(competition, work, passed):
    work()
    competition.refresh_from_db()
    tables = rankings(competition)
    check_standings(competition, tables)
    check_honours(competition, tables)
    if competition.format.has_divisions:
        check_promotions(competition, tables)
    check_rebuild(passed)


def happen(upheavals):
    """Try events until one is not refused, and give its name."""
    while True:
        event = upheavals.chance.choice(upheavals.events())
        with suppress(Refusal, NothingToDo), transaction.atomic():
            event()
            return event.__name__


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("over_the_table", [True, False], ids=["table", "online"])
@pytest.mark.parametrize("kind", SETTINGS)
def test_it_adds_up_after_every_upheaval(
    make, olive, person, clock, work, kind, over_the_table, seed
):
    chance = random.Random(f"{kind} {over_the_table} {seed}")
    seats = 2 if kind == "league" else chance.choice([2, 3])
    field = (
        {"players": 4, "guests": 2} if over_the_table else {"players": 6, "unfinished": "shared"}
    )
    competition = make(kind, seats=seats, **field, **SETTINGS[kind])
    upheavals = Upheavals(competition, olive, person, clock, chance)
    passed = []

    def upheave(steps):
        for _ in range(steps):
            site_list = ratings(list__club=None)
            event = happen(upheavals)
            print(event)
            check_everything(competition, work, passed)
            assert event in PLAYERS_OWN_DOING or ratings(list__club=None) == site_list

    upheave(STEPS)
    if kind == "ladder":
        setup.close_ladder(competition, olive)
    while games := in_play(competition):
        rule(games[0])
    check_everything(competition, work, passed)
    assert competition.status == "finished"
    upheave(STEPS // 4)
