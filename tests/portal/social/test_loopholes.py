"""Indirect ways to get past a block, a ban or the limit on notices, and that each is closed."""

import pytest

from portal.clubhouse.services.announcements import announce
from portal.clubs.services import bans, founding, membership
from portal.competitions.services import challenges, entries, rulings, setup
from portal.competitions.services.claims import Claim
from portal.core.exceptions import Conflict, Forbidden
from portal.matches.services import courtesies
from portal.notifications.services.routing import MOST_FROM_ONE_SENDER
from portal.social.services import block
from tests.portal.playing import start

TOO_MANY = range(MOST_FROM_ONE_SENDER + 2)
TERMS = {"name": "Cup", "game": "pollinators", "seats": 2}


@pytest.fixture
def club(ann, bo):
    club = founding.found_club(ann, name="Thorns", open=True)
    membership.join_club(club, bo)
    return club


def test_a_blocked_players_nudge_is_refused_and_leaves_the_days_nudge_to_others(ann, bo, cy):
    match = start(ann, bo, cy)
    block(ann, "bo")
    with pytest.raises(Forbidden, match="cannot nudge ann"):
        courtesies.nudge(match, bo, 0)
    courtesies.nudge(match, cy, 0)
    assert ann.user.notices.get(kind="matches.nudged").actor == cy


def test_banning_a_stranger_is_no_way_to_write_to_them(club, ann, cy, person):
    blocker = person("di")
    block(blocker, "ann")
    for _ in TOO_MANY:
        for stranger in (cy, blocker):
            bans.ban(club, ann, stranger.name)
            bans.lift_ban(club, ann, stranger.handle)
    assert [each.user.notices.count() for each in (cy, blocker)] == [MOST_FROM_ONE_SENDER, 0]


def test_challenging_and_taking_it_back_is_no_flood(club, ann, bo):
    ladder = setup.create_competition(club, ann, kind="ladder", **TERMS)
    for player in (ann, bo):
        entries.enter(ladder, player)
    ann.user.notices.all().delete()
    for _ in TOO_MANY:
        challenges.retract(challenges.challenge(ladder, bo, bo, [ann]), bo)
    assert ann.user.notices.count() == MOST_FROM_ONE_SENDER


def test_announcements_are_no_flood(club, ann, bo):
    for number in TOO_MANY:
        announce(club, ann, f"News {number}")
    assert bo.user.notices.count() == MOST_FROM_ONE_SENDER


def test_replaying_a_finished_competitions_game_lets_no_banned_player_back(club, ann, bo, work):
    cup = setup.create_competition(club, ann, kind="knockout", **TERMS)
    for player in (ann, bo):
        entries.enter(cup, player)
    setup.start_now(cup, ann)
    final = cup.fixtures.get()
    rulings.set_result(final, ann, seats=[Claim(1, None, False), Claim(2, None, False)])
    work()
    cup.refresh_from_db()
    assert cup.status == "finished"
    bans.ban(club, ann, "bo")
    with pytest.raises(Conflict, match="Fewer than two"):
        rulings.replay(final, ann)
