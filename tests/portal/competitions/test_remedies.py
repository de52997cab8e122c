from datetime import timedelta

import pytest

from portal.accounts.services.merging import merge_players
from portal.clubs.services.membership import remove_member
from portal.competitions.services import entries, moderation, rulings
from portal.core.exceptions import Conflict, Refusal
from portal.matches.models import Match
from portal.matches.time_controls import Clock
from portal.records.models import Record
from portal.records.services import void_records
from portal.usersettings.services import delete_account
from tests.portal.competitions.playing import (
    in_play,
    log,
    names,
    notices,
    order,
    play_round,
    player,
    points,
    rated,
    rule,
)
from tests.portal.playing import reread, step

HOUR = timedelta(hours=1)


@pytest.mark.parametrize("over_the_table", [False, True])
def test_standings_and_ratings_follow_a_correction_and_a_voiding(
    make, olive, club, work, over_the_table
):
    cup = make("swiss", 2, seats=2, round_count=1, over_the_table=over_the_table)
    [game] = in_play(cup)
    rule(game, 1, 2)
    work()
    assert order(cup) == rated(club) == ["p1", "p2"]

    rule(game, 2, 1)
    work()
    assert order(cup) == rated(club) == ["p2", "p1"]
    assert rated() == []
    assert cup.entries.get(rank=1).player.name == "p2"
    assert log(cup)[-1].endswith("table 1: 1st p2, 2nd p1. It was: 1st p1, 2nd p2.")
    assert "Cup: Round 1, table 1 is corrected: 1st p2, 2nd p1." in notices("p1")

    rulings.void(game, olive, reason="Wrong cards")
    work()
    assert (points(cup), rated(club)) == ({"p1": 0, "p2": 0}, [])

    rule(game, 1, 2)
    work()
    assert points(cup) == {"p1": 1, "p2": 0}
    assert (rated(club), rated()) == (["p1", "p2"], [])


def test_a_record_voided_by_staff_leaves_the_standings(make, work):
    cup = make("swiss", guests=2, seats=2, round_count=1)
    play_round(cup)
    void_records(list(Record.objects.all()), "Cheating")
    work()
    assert set(points(cup).values()) == {0}


def test_a_correction_redraws_a_round_that_has_not_begun(make):
    cup = make("knockout", guests=4, seats=2, round_break=HOUR)
    first = in_play(cup)[0]
    play_round(cup)
    rule(first, 2, 1)
    assert names(cup.fixtures.get(round__number=2)) == ["g4", "g2"]


def test_a_late_entrant_joins_the_next_round_with_no_points(make, olive):
    cup = make("swiss", guests=3, seats=2)
    entries.add_entrant(cup, olive, player="olive", reason="Train was late")
    play_round(cup)
    assert "olive" in [name for fixture in in_play(cup) for name in names(fixture)]
    assert points(cup)["olive"] == 0
    assert cup.log.exclude(reason="").get().reason == "Train was late"


def test_a_late_entrant_is_fitted_into_a_round_robins_later_rounds(make, olive):
    cup = make("round_robin", guests=5, seats=2)
    entries.add_entrant(cup, olive, player="olive")
    assert cup.fixtures.filter(sides__entry__player=olive).count() == 4


def test_a_knockout_takes_a_late_entrant_only_before_play(make, olive, club, ann):
    cup = make("knockout", guests=3, seats=2)
    entries.add_entrant(cup, olive, player="olive")
    assert [names(fixture) for fixture in in_play(cup)] == [["g1", "olive"], ["g2", "g3"]]
    rule(in_play(cup)[0])
    club.memberships.create(player=ann)
    with pytest.raises(Conflict, match="would skip a round"):
        entries.add_entrant(cup, olive, player="ann")


def test_an_organiser_cannot_enter_or_seat_someone_from_outside_the_club(make, olive, ann):
    cup = make("swiss", 2, seats=2)
    with pytest.raises(Refusal, match="no member called 'ann'"):
        entries.add_entrant(cup, olive, player="ann")
    with pytest.raises(Refusal, match="no member called 'ann'"):
        moderation.substitute(in_play(cup)[0], olive, seat=0, player="ann")


def test_a_withdrawal_forfeits_and_blocks_nothing(make, olive):
    cup = make("swiss", 4, seats=2)
    entries.withdraw(cup, olive, player("p1"))
    assert points(cup)["p3"] == 1
    play_round(cup)
    assert "p1" not in [name for f in cup.fixtures.filter(round__number=2) for name in names(f)]


def test_leaving_the_club_or_the_site_withdraws_and_the_log_forgets_the_name(make, club):
    cup = make("swiss", 4)
    remove_member(club, player("p1"), player("p1"))
    delete_account(player("p2").user)
    assert [str(entry) for entry in cup.entries.active().in_order()] == ["p3", "p4"]
    assert log(cup)[-2] == "p1 withdrew."
    assert log(cup)[-1].startswith("Former player")


@pytest.mark.parametrize("over_the_table", [False, True])
def test_a_substitute_earns_the_seats_points_and_is_not_rated(
    make, olive, club, work, over_the_table
):
    cup = make("swiss", 3, seats=3, round_count=1, over_the_table=over_the_table)
    [game] = in_play(cup)
    moderation.substitute(game, olive, seat=0, player="olive")
    rule(game, 1, 2, 3)
    work()
    assert points(cup)["p1"] == 10
    assert Record.objects.get().placings.get(place=1).player == olive
    assert rated(club) == ["p2", "p3"]
    assert "Put olive in the seat of p1 in Round 1, table 1." in log(cup)


def test_a_pause_stops_clocks_and_deadlines(make, olive, clock, work):
    cup = make("swiss", 2, seats=2, clock=Clock("live", 5), round_length=HOUR)
    [before] = in_play(cup)
    moderation.pause(cup, olive)
    for wait in (10, 2 * HOUR):
        clock.shift(wait)
        work()
    moderation.resume(cup, olive)
    work()
    [after] = in_play(cup)
    assert after.deadline == before.deadline + 2 * HOUR + timedelta(seconds=10)
    assert not after.match.paused
    assert not any(seat.left_at for seat in reread(after.match).seats)


def test_an_extension_moves_one_deadline_or_all(make, olive, clock, work):
    cup = make("swiss", guests=4, seats=2, round_length=HOUR)
    moderation.extend(cup, olive, by=HOUR)
    moderation.extend(in_play(cup)[0], olive, by=HOUR)
    clock.shift(2 * HOUR)
    work()
    assert [fixture.status for fixture in cup.fixtures.all()] == ["playing", "void"]
    assert "Extended the deadline of Round 1, table 1 by 1 hour." in log(cup)


def test_a_round_is_paired_again_only_until_someone_moves(make, olive, work):
    cup = make("swiss", 4, seats=2)
    moderation.swap(cup, olive, first="p1", second="p2")
    work()
    assert [names(fixture) for fixture in in_play(cup)] == [["p2", "p3"], ["p4", "p1"]]
    moderation.redraw(cup, olive)
    work()
    assert [names(fixture) for fixture in in_play(cup)] == [["p1", "p3"], ["p4", "p2"]]
    assert Match.objects.under_way().count() == 2

    step(in_play(cup)[0].match)
    with pytest.raises(Conflict, match="a move has been made"):
        moderation.redraw(cup, olive)


def test_a_claimed_guest_keeps_their_place(make, ann):
    cup = make("swiss", guests=2, seats=2, round_count=2)
    play_round(cup)
    merge_players(player("g1"), ann)
    assert points(cup) == {"ann": 1, "g2": 0}
    assert "ann" in names(in_play(cup)[0])
