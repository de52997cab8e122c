"""A club of 14 holds eight weekly nights beside a league and a duplicate season.

The test keeps its own notes of every score, and counts each standing from them in plain arithmetic.
"""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction
from random import Random

from portal.cardboard.services import games
from portal.cardboard.services.validation import SeatEntry
from portal.clubhouse.queries.honours import honours_of
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import entries, setup
from portal.nights.queries.standings import night_standings, series_standings
from portal.nights.services import answers, attendance, tables
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.competitions import duplicates
from tests.portal.nights.club_life import plan, play

SCALES = {2: [10, 1], 3: [10, 5, 1], 4: [10, 6, 3, 1]}
BEST_OF = 5


def points_of(results):
    """Each player's points from these games, each a dict of scores. Ties share the points."""
    earned = Counter()
    for scores in results:
        order = sorted(scores.values(), reverse=True)
        for player, score in scores.items():
            shared = [p for p, s in zip(SCALES[len(order)], order, strict=True) if s == score]
            earned[player] += Fraction(sum(shared), len(shared))
    return dict(earned)


def elo_of(results):
    ratings, played = defaultdict(lambda: 1500.0), Counter()
    for scores in results:
        before = {player: ratings[player] for player in scores}
        for player, own in scores.items():
            k = 60 if played[player] < 10 else 40 if played[player] < 30 else 20
            for rival in scores.keys() - {player}:
                outcome = (own > scores[rival]) + (own == scores[rival]) / 2
                expected = 1 / (1 + 10 ** ((before[rival] - before[player]) / 400))
                ratings[player] += k / (len(scores) - 1) * (outcome - expected)
        played.update(scores.keys())
    return {player: round(value, 6) for player, value in ratings.items()}


def test_every_standing_equals_a_plain_recount(club, olive, members, clock, work, client):
    chance, everyone = Random(14), [olive, *members([f"m{n}" for n in range(13)])]
    series = plan(club, repeat="weekly", capacity=12, best_of=BEST_OF)
    week = timedelta(weeks=1)
    league, deals = (
        setup.create_competition(club, olive, name=terms["kind"], repeats=False, **terms)
        for terms in (
            {
                "kind": "league",
                "game": "pollinators",
                "over_the_table": True,
                "round_length": 8 * week,
            },
            {"kind": "duplicate", "game": "rosalie", "round_count": 8, "round_length": week},
        )
    )
    for competition in (league, deals):
        for player in everyone:
            entries.enter(competition, player)
        setup.start_now(competition, olive)
    by_night, in_league, in_order, fields = defaultdict(list), [], [], []

    def play_round(night, here):
        owed = [
            {side.player for side in fixture.sides.all()}
            for fixture in league.fixtures.filter(status="playing").listed()
        ]
        made = tables.seat(night, olive, game="pollinators")
        assert Counter(p for table in made for p in table.players) == Counter(here)
        casual = {p for table in made if table.game for p in table.players}
        assert not any(players <= casual for players in owed)
        # A casual game is dated from its seating, and a league's from its confirmation.
        for table in sorted(made, key=lambda table: table.game is None):
            clock.shift(60)
            scores = {player: chance.randrange(20, 32) for player in table.players}
            play(table, scores.values())
            if table.game and chance.random() < 0.1:
                games.void(table.game, olive)
                continue
            if table.game and chance.random() < 0.2:
                scores = {player: chance.randrange(20, 32) for player in table.players}
                games.set_result(
                    table.game, olive, seats=[SeatEntry(score=s) for s in scores.values()]
                )
            for notes in (by_night[night], in_order, *[in_league] * bool(table.fixture)):
                notes.append(scores)

    nights = list(series.nights.all()[:8])
    for night in nights:
        for player in everyone:
            answers.answer(night, player, "yes" if chance.random() < 0.85 else "no")
        clock.move_to(night.starts_at)
        late, leaver, *others = [
            each.player for each in night.answers.filter(reply="yes", waiting=False)
        ]
        assert len(others) <= 10
        attendance.mark(night, olive, [leaver, *others])
        play_round(night, [leaver, *others])
        attendance.mark(night, olive, [late])
        attendance.unmark(night, olive, [leaver])
        clock.shift(60)
        play_round(night, [late, *others])
        assert {r.player: r.points for r in night_standings(night)} == points_of(by_night[night])

        for player in chance.sample(everyone, 3):
            entries.enter(deals, player)  # Someone who missed two deals has dropped out.
            duplicates.attempt(deals, player, chance.randrange(150, 155))
        fields.append([entry.player for entry in deals.entries.active()])
        clock.move_to(deals.deals.open().get().closes_at)
        work()

    assert {each.local_start.hour for each in nights} == {19}
    assert [each.starts_at.hour for each in nights] == [19] * 4 + [18] * 4
    nightly = [points_of(results) for results in by_night.values()]
    best = {p: sum(sorted(each.get(p, 0) for each in nightly)[-BEST_OF:]) for p in everyone}
    standings = series_standings(series)
    assert {row.player: row.points for row in standings} == best
    assert [row.points for row in standings] == sorted(best.values(), reverse=True)

    league.refresh_from_db()
    rows = [row for table in rankings(league) for row in table.rows]
    assert league.status == "finished"
    # A game whose four players never all came is void at its deadline.
    ended = Counter(league.fixtures.values_list("status", flat=True))
    assert ended["finished"] == len(in_league) == ended.total() - ended["void"] > ended["void"]
    assert {row.entry.player: row.standing.points for row in rows} == points_of(in_league)
    duplicates.check_standings(deals, fields)
    assert deals.status == "finished"

    ratings = Rating.objects.filter(list__club=club, list__game="pollinators")
    assert Record.objects.of_club(club).filter(game="pollinators").count() == len(in_order)
    assert {each.player: round(each.value, 6) for each in ratings} == elo_of(in_order)

    honours = honours_of(league)
    assert honours.champion == rows[0].entry.player
    assert honours.best_score.value == max(max(scores.values()) for scores in in_league)
    assert (len(honours.promoted), honours.biggest_climb.unit) == (2, "rating point")
    for season in (league, deals):
        page = client.get(f"{season.get_absolute_url()}honours/").text
        assert all(words in page for words in ("is the champion", "Best score", "Biggest climb"))
