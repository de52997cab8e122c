import pytest

import bots
from portal.matches.models import Match
from portal.matches.services import moves
from tests.portal.playing import reread, start


@pytest.fixture
def match(ann, bo, monkeypatch):
    """Ann, Bo and a bot that holds Pesticides, on Ann's first turn."""
    monkeypatch.setattr("portal.matches.services.seating.new_seed", lambda: 0)
    match = start(ann, bo, "bot:easy")
    assert "pesticides" in reread(match).state.gardens[2].hand
    return match


def test_a_bot_plays_a_card_as_a_persons_turn_begins(match, ann, work, monkeypatch):
    def spray(game, level, state, seat, seed):
        return [move for move in state.legal_moves(seat) if move.id == "pesticides 1"]

    monkeypatch.setattr(bots, "plan", spray)
    moves.make_move(match.pk, ann, "end", 0)
    work(sweep=False)
    table = reread(match)
    assert (table.state.to_act(), table.state.gardens[1].sprayed) == ([1], True)
    assert table.match.bots_called is None


def test_a_bot_that_keeps_its_cards_leaves_the_queue(match, ann, work):
    moves.make_move(match.pk, ann, "end", 0)
    version = Match.objects.get(bots_called__isnull=False).version
    work(sweep=False)
    assert Match.objects.get(bots_called=None).version == version
