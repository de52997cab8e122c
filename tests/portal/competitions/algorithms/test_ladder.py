from portal.competitions.algorithms.ladder import climb, drop, within_reach

LADDER = [1, 2, 3, 4, 5]


def test_reach_passes_over_players_on_holiday():
    assert within_reach(LADDER, 5, 2) == [3, 4]
    assert within_reach(LADDER, 5, 2, away={4}) == [2, 3]
    assert within_reach(LADDER, 1, 2) == []


def test_a_winner_moves_above_the_highest_defender_beaten():
    assert climb(LADDER, 5, {2, 4}) == [1, 5, 2, 3, 4]


def test_a_challenger_never_moves_down():
    assert climb(LADDER, 4, set()) == LADDER
    assert climb(LADDER, 2, {4}) == LADDER


def test_players_who_fall_together_keep_their_order():
    assert drop(LADDER, {1, 2}, 1) == [3, 1, 2, 4, 5]
    assert drop(LADDER, {3}, 9) == [1, 2, 4, 5, 3]
    assert drop(LADDER, set(LADDER), 1) == LADDER
