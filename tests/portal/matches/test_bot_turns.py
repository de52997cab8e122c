import pytest
from django.db import connection

import bots
from portal.matches.services import bot_turns
from portal.matches.services.moves import make_move
from tests.portal.playing import reread, start


@pytest.fixture
def bot_to_move(ann):
    match = start(ann, "bot:easy")
    make_move(match.pk, ann, "end", 0)
    return match


def test_the_sweep_finds_a_bot_turn_whose_task_was_lost(bot_to_move, work):
    connection.run_on_commit.clear()
    work(sweep=False)
    assert reread(bot_to_move).state.to_act() == [1]
    work()
    assert reread(bot_to_move).state.to_act() == [0]
    assert reread(bot_to_move).match.bots_called is None


@pytest.mark.parametrize("broken", [{"easy"}, {"easy", "random"}])
def test_when_a_bot_fails_a_simpler_one_moves(bot_to_move, work, monkeypatch, caplog, broken):
    plan = bots.plan
    monkeypatch.setattr(
        bots, "plan", lambda g, level, *a: 1 / 0 if level in broken else plan(g, level, *a)
    )
    work()
    assert reread(bot_to_move).state.to_act() == [0]
    assert "The easy bot failed" in caplog.text


def test_a_plan_is_dropped_if_another_worker_moved_the_seat(bot_to_move):
    seen = reread(bot_to_move)
    assert bot_turns.play_one_plan(bot_to_move.pk)
    version = reread(bot_to_move).match.version
    assert bot_turns._plan_and_play(seen, seen.seats[1]) is None
    assert reread(bot_to_move).match.version == version


def test_a_searching_bot_can_think_in_another_process(ann, settings, work, caplog):
    settings.BOTS_SEARCH_IN_SUBPROCESSES = True
    match = start(ann, "bot:medium")
    make_move(match.pk, ann, "end", 0)
    work()
    assert reread(match).state.to_act() == [0]
    assert "failed" not in caplog.text
