"""A guest turns out to be a member who is in the same competition."""

import pytest

from portal.accounts.services.merging import merge_players
from portal.competitions.services import challenges, entries, rulings
from portal.core.exceptions import Conflict
from tests.portal.competitions.playing import (
    in_play,
    log,
    names,
    order,
    play_round,
    play_to_the_end,
    player,
    points,
    rule,
)


def entered(competition):
    return [(str(entry), entry.status) for entry in competition.entries.in_order()]


@pytest.mark.parametrize("withdrawn", ["g1", "p1"])
def test_the_live_entry_is_kept(make, olive, withdrawn):
    cup = make("swiss", 1, guests=1, start=False)
    entries.withdraw(cup, olive, player(withdrawn))
    merge_players(player("g1"), player("p1"))
    assert entered(cup) == [("p1", "entered")]


def test_the_place_that_comes_free_goes_to_the_waiting_list(make, ann):
    cup = make("swiss", 1, guests=1, capacity=2, start=False)
    entries.enter(cup, ann)
    merge_players(player("g1"), player("p1"))
    assert entered(cup) == [("p1", "entered"), ("ann", "entered")]


@pytest.mark.parametrize("guest_withdrew", [False, True])
def test_a_guest_who_joined_their_ladder_again_can_claim(make, olive, ann, guest_withdrew):
    ladder = make("ladder", guests=2, seats=2)
    challenges.challenge(ladder, olive, player("g2"), [player("g1")])
    rule(in_play(ladder)[0], 1, 2)
    entries.enter(ladder, ann)
    if guest_withdrew:
        entries.withdraw(ladder, olive, player("g2"))
    merge_players(player("g2"), ann)
    assert order(ladder) == (["g1", "ann"] if guest_withdrew else ["ann", "g1"])
    assert points(ladder)["ann"] == 1
    assert log(ladder)[-1] == "ann had two entries, which are now one."


def test_a_withdrawn_guests_points_join_the_game_that_the_account_is_about_to_play(make, olive):
    cup = make("swiss", guests=4, seats=2, round_count=2)
    rule(in_play(cup)[0])
    entries.withdraw(cup, olive, player("g1"))
    entries.add_entrant(cup, olive, player="olive")
    play_round(cup)
    games = [names(game) for game in in_play(cup)]
    merge_players(player("g1"), olive)
    assert [names(game) for game in in_play(cup)] == games
    assert (points(cup)["olive"], cup.entries.active().count(), cup.entries.count()) == (1, 4, 4)


def test_rivals_keep_their_points_from_the_spare_entrys_forfeits(make):
    league = make("league", 1, guests=3, seats=2, repeats=False)
    for game in in_play(league):
        rule(game, *(None if name == "p1" else 1 for name in names(game)))
    before = points(league)
    merge_players(player("g1"), player("p1"))
    before["p1"], before["Duplicate entry"] = before.pop("g1"), 0
    assert points(league) == before
    assert order(league)[-1] == "Duplicate entry"


def test_two_who_have_both_played_are_refused_with_the_remedy(make, olive):
    cup = make("swiss", 1, guests=3, seats=2, round_count=1)
    play_to_the_end(cup)
    with pytest.raises(Conflict, match=r"both played in Cup.* void the games of either"):
        merge_players(player("g1"), player("p1"))
    assert cup.entries.count() == 4

    rulings.void(cup.fixtures.get(sides__entry__player=player("p1")), olive)
    merge_players(player("g1"), player("p1"))
    assert points(cup)["p1"] == 1


def test_the_log_follows_a_merge(make, olive, ann):
    cup = make("swiss", guests=2, start=False)
    entries.withdraw(cup, olive, player("g1"))
    merge_players(player("g1"), ann)
    assert log(cup)[-1] == "Withdrew ann."
