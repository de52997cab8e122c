from datetime import timedelta

import pytest
from django.utils import timezone

from games import get_game
from portal.records.editions import default_edition
from portal.records.models import Placing, Record
from portal.records.parting import parting
from portal.records.replays import pack_replay
from portal.records.services import RecordDraft, create_records, hide_records

ROSALIE, SEED, OPTIONS = get_game("rosalie"), 7, {"random_characters": True}


def dealt():
    return ROSALIE.new(1, SEED, options=OPTIONS, edition=ROSALIE.newest_edition)


def first_moves(differ_at=None, count=30):
    """Always the first legal move, but for the last one at `differ_at`."""
    state, moves = dealt(), []
    for number in range(count):
        moves.append(state.legal_moves(0)[-1 if number == differ_at else 0].id)
        state.apply(0, moves[-1])
    return moves


def start_of_round_one():
    state, made = dealt(), 0
    while state.round < 1:
        state.apply(0, state.legal_moves(0)[0])
        made += 1
    return made, state


@pytest.fixture
def stored(ann):
    def store(moves, seed=SEED):
        record = Record(
            game="rosalie",
            edition=default_edition(ROSALIE),
            seed=f"{seed:032x}",
            options=OPTIONS,
            source=Record.Source.ONLINE,
        )
        replay = pack_replay([(0, move) for move in moves], [])
        placing = Placing(seat=0, player=ann, place=1)
        return create_records([RecordDraft(record, [placing], replay)])[0]

    return store


def test_two_games_part_at_their_first_different_turn(stored):
    at, state = start_of_round_one()
    one, other = first_moves(), first_moves(differ_at=at)
    labels = {offer.id: offer.label for offer in state.guide(0).offers}
    found = parting(stored(one), stored(other))
    assert (found.at, found.round) == (at, 1)
    assert [lines[0] for lines in found.lines] == [labels[one[at]], labels[other[at]]]


def test_games_can_part_in_the_set_up(stored):
    found = parting(stored(first_moves()), stored(first_moves(differ_at=0)))
    assert (found.at, found.round) == (0, 0)


def test_games_that_cannot_be_compared_have_no_parting(stored):
    one, other = stored(first_moves()), first_moves(differ_at=0)
    assert parting(one, stored(first_moves())) is None
    assert parting(one, stored(other, seed=8)) is None
    assert parting(one, stored(["a move of other rules"])) is None
    sealed = [one, stored(other)]
    hide_records(sealed, timezone.now() + timedelta(days=1))
    assert parting(*sealed) is None
