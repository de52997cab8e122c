import gzip
import json
import random

import pytest

from engine import frames
from games import all_games, get_game
from portal.accounts.models import Notice
from portal.core.exceptions import Conflict, Refusal
from portal.core.tasks import enqueue
from portal.matches.models import Match
from portal.matches.payloads import MatchPayload
from portal.matches.services import locking, moderation
from portal.matches.services.leaving import resign
from portal.matches.services.moves import make_move, set_order, undo
from portal.records.editions import load_edition
from portal.records.models import Record
from portal.records.replays import unpack_moves
from tests.portal.playing import play_out, reread, start, step
from tests.portal.racing import together

each_game = pytest.mark.parametrize("game", [game.name for game in all_games()])


def at_a_simultaneous_step(*players):
    match = start(*players, game="rosalie")
    while len(reread(match).to_act()) < len(players):
        step(match)
    return match


def at_the_first_row_pick(*players):
    match = start(*players, game="rosalie")
    while reread(match).state.round == 0:
        step(match)
    return match


def shown_by(steps):
    view = None
    for changes in steps:
        view = frames.patch(view, changes)
    return view


@each_game
def test_undo_restores_the_position_and_never_crosses_a_barrier(ann, bo, game):
    match, rng, outcomes = start(ann, bo, game=game), random.Random(3), set()
    for _ in range(25):
        before = reread(match)
        seat = rng.choice(before.to_act())
        move = rng.choice(before.state.legal_moves(seat.number))
        after = make_move(match.pk, seat.player, move.id, seat.step)
        crossed = after.state.barriers > before.state.barriers
        outcomes.add(crossed)
        if crossed:
            for each in after.seats:
                with pytest.raises(Refusal, match="nothing to undo"):
                    undo(match.pk, each.player, each.step)
        else:
            assert undo(match.pk, seat.player, seat.step + 1).state.dump() == before.state.dump()
            make_move(match.pk, seat.player, move.id, seat.step + 2)
    assert outcomes == {True, False}


def test_undo_in_a_simultaneous_stretch_keeps_a_rivals_later_move(ann, bo):
    match = at_a_simultaneous_step(ann, bo)
    expected = reread(match).state
    mine = step(match, 0).seats[0]
    step(match, 1)
    expected.apply(1, match.steps.last().move)
    table = undo(match.pk, ann, mine.step)
    assert table.state.dump() == expected.dump()
    assert [table.can_undo(seat) for seat in table.seats] == [False, True]
    assert shown_by(json.loads(each.frame) for each in match.steps.all()) == expected.view(None)
    assert undo(match.pk, ann, mine.step).match.version == table.match.version


@pytest.mark.django_db(transaction=True)
def test_two_peoples_simultaneous_moves_are_both_accepted(ann, bo):
    match = at_a_simultaneous_step(ann, bo)
    before = [seat.step for seat in reread(match).seats]
    together(lambda: step(match, 0), lambda: step(match, 1))
    assert [seat.step for seat in reread(match).seats] == [each + 1 for each in before]


@pytest.mark.django_db(transaction=True)
def test_a_double_click_makes_one_move(ann, bo):
    match = start(ann, bo)
    answers = together(*[lambda: make_move(match.pk, ann, "end", 0)] * 3)
    assert [table.seats[0].step for table in answers] == [1, 1, 1]
    assert match.steps.exclude(seat=None).count() == 1
    with pytest.raises(Conflict):
        undo(match.pk, ann, 0)


def test_a_standing_order_makes_the_move_when_its_time_comes(ann, bo):
    match = at_the_first_row_pick(ann, bo)
    step(match, 0)
    step(match, 1)
    orders = MatchPayload(reread(match)).for_player(bo)["orders"]
    rows = [order for order in orders if order["tray"] == orders[0]["tray"]]
    set_order(match.pk, bo, rows[0]["id"], True)
    table = set_order(match.pk, bo, rows[1]["id"], True)
    assert table.seats[1].orders == [rows[1]["id"]]
    while table.seats[1].orders:
        table = step(match)
    assert table.state.to_act() == [0]
    own = table.match.steps.filter(seat=1).order_by("-number")
    assert own[0].move.startswith("row ")
    assert table.seats[1].last_move == own[1].number
    assert not Notice.objects.filter(text__contains="lapsed").exists()
    with pytest.raises(Refusal, match="cannot be given"):
        set_order(match.pk, bo, "juggle", True)


def test_a_record_holds_its_moves_and_frames(ann, work, api):
    match = start(ann, "bot:easy")
    record = play_out(match, work)
    edition = load_edition(record.edition_id)
    state = record.rules.new(2, int(record.seed, 16), options=record.options, edition=edition)
    for seat, move in unpack_moves(record.replay):
        state.apply(seat, move)
    assert list(state.result().scores) == [each.score for each in record.placings.all()]
    url = f"/api/v1/records/{record.public_id}/frames/"
    replay = api().get(url).json()
    assert shown_by(frame["changes"] for frame in replay["frames"]) == state.view(None)
    assert (
        json.loads(gzip.decompress(api().get(url, HTTP_ACCEPT_ENCODING="gzip").content)) == replay
    )


def test_a_running_game_goes_on_under_corrected_rules(ann, bo, work, monkeypatch):
    match, game = start(ann, bo), get_game("pollinators")
    assert step(match).can_undo(reread(match).seats[0])
    monkeypatch.setattr(game, "rules_version", game.rules_version + 1)
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(match.pk, ann, 1)
    assert play_out(match, work).rules_version is None


def test_the_replay_stays_true_when_corrected_rules_show_more(ann, bo, monkeypatch):
    match, game = start(ann, bo), get_game("pollinators")
    kind = type(step(match).state)
    view = kind.view
    monkeypatch.setattr(kind, "view", lambda state, seat: view(state, seat) | {"new": 1})
    monkeypatch.setattr(game, "rules_version", game.rules_version + 1)
    now = step(match).public_view
    assert shown_by(json.loads(each.frame) for each in match.steps.all()) == now


def test_one_rated_solo_game_is_open_at_a_time_and_giving_up_just_ends_it(ann):
    match = start(ann, game="rosalie", rated=True)
    start(ann, game="rosalie")
    with pytest.raises(Conflict, match="rated solo game open"):
        start(ann, game="rosalie", rated=True)
    assert resign(match.pk, ann).match.status == Match.Status.ABORTED
    assert not Record.objects.exists()
    assert start(ann, game="rosalie", rated=True).status == Match.Status.PLAYING


def test_a_games_end_is_broadcast_before_its_tasks_are_queued(ann, bo, work, monkeypatch):
    match, calls = start(ann, bo), []
    work(sweep=False)
    monkeypatch.setattr(locking, "broadcast_match", lambda table: calls.append("broadcast"))
    monkeypatch.setattr(enqueue, "_send", lambda *task: calls.append("task"))
    moderation.end_by_ruling(match.pk, [1, 2])
    work(sweep=False)
    assert calls[:2] == ["broadcast", "task"]
