from fractions import Fraction
from itertools import count

import pytest

from portal.competitions.algorithms.buchholz import Unplayed
from portal.competitions.algorithms.scoring import Finish, RoundResults, Scoring
from portal.competitions.algorithms.standings import standings
from tests.portal.competitions.algorithms.published import FIDE_BUCHHOLZ, FIDE_SWISS

CHESS = Scoring((1, 0), bye=1)
FOURS = Scoring((10, 6, 3, 1), (10, 5, 1), bye=5)


def table(rounds, scoring, unplayed=Unplayed.SWISS):
    players = {finish.player for each in rounds for game in each.games for finish in game}
    players.update(*(each.byes for each in rounds))
    rows = standings(sorted(players), rounds, scoring, [], unplayed=unplayed)
    return {row.player: row for row in rows}


def absent(player):
    return Finish(player, 0, forfeit=True, played=False)


def fide_rounds():
    """A half-point bye, which the site never gives, is an unplayed draw with an outsider."""
    rounds, outsiders = [RoundResults() for _ in range(5)], count(100)
    for player, line in FIDE_SWISS.items():
        for round, cell in zip(rounds, line.split(), strict=True):
            if cell == "+bye":
                round.byes.append(player)
            elif cell == "=bye":
                round.games.append([Finish(p, 1, played=False) for p in (player, next(outsiders))])
            elif cell.startswith("+F"):
                round.games.append([Finish(player, 1, played=False), absent(int(cell[2:]))])
            elif cell[0] == "+" or (cell[0] == "=" and player < int(cell[1:])):
                round.games.append([Finish(player, 1), Finish(int(cell[1:]), 1 + (cell[0] == "+"))])
    return rounds


def test_buchholz_is_that_of_fides_worked_exercise():
    rows = table(fide_rounds(), CHESS)
    assert {player: rows[player].buchholz for player in FIDE_BUCHHOLZ} == FIDE_BUCHHOLZ


def test_sonneborn_berger_uses_the_same_dummies_and_adjusted_points():
    rows = table(fide_rounds(), CHESS)
    # Player 4 beat 12 (2 points, and two draws for leaving) and 13 (1.5), and drew with
    # a dummy of their own 3.5 points, with 3 (3.5) and with 1 (3.5).
    assert rows[4].sonneborn_berger == 3 + 1.5 + 3 * 3.5 / 2
    # Player 12 has a bye and a forfeit win, each over a dummy of 2 points.
    assert (rows[12].buchholz, rows[12].sonneborn_berger) == (3.5 + 4 * 2, 4)


@pytest.mark.parametrize("unplayed", [Unplayed.SWISS, Unplayed.AS_PLAYED])
def test_resigning_gives_the_same_figures_as_losing(unplayed):
    def figures(loss):
        first = RoundResults([[Finish(0, 1), Finish(1, 2)], [Finish(2, 1), Finish(3, 2)]])
        second = RoundResults([[Finish(0, 1), loss], [Finish(1, 1), Finish(3, 2)]])
        rows = table([first, second], CHESS, unplayed).values()
        return [(row.player, row.buchholz, row.sonneborn_berger) for row in rows]

    assert figures(Finish(2, 0, forfeit=True)) == figures(Finish(2, 2))


def test_an_empty_seat_at_a_table_of_four_is_a_dummy_for_each_who_played():
    game = [Finish(0, 1), Finish(1, 2), Finish(2, 3), absent(3)]
    rows = table([RoundResults([game], byes=[4])], FOURS)
    assert rows[0].buchholz == rows[0].sonneborn_berger == Fraction(6 + 3 + 10, 3)
    assert (rows[2].buchholz, rows[2].sonneborn_berger) == (Fraction(10 + 6 + 3, 3), 1)
    assert (rows[4].buchholz, rows[4].sonneborn_berger) == (5, 2.5)


def test_a_rival_who_leaves_a_table_of_four_is_worth_a_full_tie_each_round():
    first = RoundResults([[Finish(player, player + 1) for player in range(4)]])
    second = RoundResults([[Finish(player, player + 1) for player in range(3)]])
    rows = table([first, second], FOURS)
    assert rows[0].buchholz == Fraction(11 + 4 + (1 + 5), 3) + Fraction(11 + 4, 2)


def test_a_round_in_play_counts_only_for_those_with_a_result():
    first = RoundResults([[Finish(0, 1), Finish(1, 2)], [Finish(2, 1), Finish(3, 2)]])
    second = RoundResults([[Finish(0, 1), Finish(2, 2)]], is_over=False)
    rows = table([first, second], CHESS)
    assert [rows[player].buchholz for player in range(4)] == [1, 2, 2, 1]


def test_the_first_release_gave_nothing_for_a_resigned_game_or_a_bye():
    game = [Finish(0, 1), Finish(1, 0, forfeit=True)]
    rows = table([RoundResults([game], byes=[2])], CHESS, Unplayed.LEGACY)
    assert rows[1].buchholz == rows[2].buchholz == 0
