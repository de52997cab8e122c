import pytest

from games import get_game
from portal.core.exceptions import Conflict, Forbidden, TooSoon
from portal.matches.models import Match, Step
from portal.matches.services import moderation, seating
from portal.matches.services.leaving import leave_waiting_room, resign
from portal.matches.services.moves import make_move
from portal.ratings.models import Rating
from portal.records.models import Record
from tests.portal.playing import play_out, reread, start

POLLINATORS = seating.Terms(get_game("pollinators"))


def under_way(*players, **terms):
    match = start(*players, **terms)
    for player in players:
        make_move(match.pk, player, "end", 0)
    return match


def test_leavers_place_last_and_are_rated_so(ann, bo, cy, work, wait):
    match = under_way(ann, bo, cy, rated=True)
    resign(match.pk, bo)
    wait(seconds=1)
    resign(match.pk, ann)
    with pytest.raises(Forbidden, match="left"):
        make_move(match.pk, ann, "end", 1)
    record = play_out(match, work)
    assert [(p.place, p.left) for p in record.placings.all()] == [(2, True), (3, True), (1, False)]
    assert [each.player for each in Rating.objects.listed("pollinators")] == [cy, ann, bo]


def test_a_game_left_before_everyone_has_moved_is_aborted(ann, bo, work):
    match = start(ann, bo, rated=True)
    make_move(match.pk, ann, "end", 0)
    assert resign(match.pk, ann).match.status == "aborted"
    work()
    assert not Record.objects.exists()


def test_in_a_competition_a_no_show_forfeits_and_the_others_play_on(ann, bo, work):
    match = start(ann, bo, arranged=True)
    moderation.forfeit(match.pk, bo)
    assert [each.place for each in play_out(match, work).placings.all()] == [1, 2]


def test_repeated_aborts_bring_a_cooldown(ann, bo, wait):
    for _ in range(3):
        resign(start(ann, bo).pk, ann)
    with pytest.raises(TooSoon, match="30 minutes"):
        start(ann, bo)
    with pytest.raises(TooSoon):
        start(bo, ann)
    assert start(ann, "bot:easy").status == "playing"
    wait(minutes=31)
    assert start(ann, bo).status == "playing"


def test_declining_opens_the_seat_and_the_maker_can_close_the_table(ann, bo):
    match = seating.open_table(ann, [ann, bo], POLLINATORS).match
    assert [seat.player for seat in resign(match.pk, bo).seats] == [ann, None]
    assert resign(match.pk, ann).match.status == "aborted"
    with pytest.raises(Conflict, match="closed"):
        seating.join(match.pk, bo)


def test_leaving_the_waiting_room_too_late_does_not_resign(ann, bo):
    match = start(ann, bo)
    with pytest.raises(Conflict):
        leave_waiting_room(match.pk, bo)
    assert reread(match).is_playing


def test_forgotten_tables_are_cleared_away(ann, bo, wait, work):
    unfilled = seating.open_table(ann, [ann, None], POLLINATORS).match
    idle = under_way(ann, bo)
    wait(days=8)
    work()
    assert (reread(unfilled).match.status, reread(idle).match.status) == ("aborted", "playing")
    for _ in range(2):
        wait(days=31)
        work()
    assert reread(idle).match.status == "finished"
    wait(days=15)
    work()
    assert not Step.objects.filter(match=idle).exists()


def test_a_rematch_is_opened_by_one_and_joined_by_the_other(ann, bo, work):
    match = start(ann, bo, "bot:easy", rated=True)
    with pytest.raises(Conflict):
        seating.rematch(match.pk, bo)
    play_out(match, work)
    again = seating.rematch(match.pk, bo)
    assert (again.status, again.rated) == ("waiting", True)
    assert seating.rematch(match.pk, ann).status == "playing"
    assert Match.objects.count() == 2


def test_an_organiser_can_substitute_and_adjudicate(ann, bo, cy):
    match = under_way(ann, bo, arranged=True)
    moderation.substitute(match.pk, 0, cy)
    with pytest.raises(Forbidden):
        make_move(match.pk, ann, "end", 1)
    make_move(match.pk, cy, "end", 1)
    moderation.end_by_ruling(match.pk, [2, 1])
    placings = reread(match).match.record.placings.all()
    assert [(p.player, p.place, p.score, p.substitute) for p in placings] == [
        (cy, 2, None, True),
        (bo, 1, None, False),
    ]


def test_downtime_is_not_idleness(ann, bo, wait, work):
    playing = start(ann, bo)
    waiting = seating.open_table(ann, [ann, None], seating.Terms(playing.rules)).match
    wait(days=31, site_is_up=False)
    work()
    assert (reread(playing).match.status, reread(waiting).match.status) == ("playing", "waiting")
    assert not any(seat.left_at for seat in reread(playing).seats)
    wait(days=31)
    work()
    assert (reread(playing).match.status, reread(waiting).match.status) == ("aborted", "aborted")
    assert "You made no move in Pollinators for 30 days" in " ".join(
        map(str, ann.user.notices.all())
    )
