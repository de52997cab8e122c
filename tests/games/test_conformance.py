"""What every game must do, checked on a seeded random game at each seat count."""

import json
import pickle
import re
from dataclasses import asdict, dataclass
from importlib import import_module
from itertools import pairwise, permutations
from random import Random

import pytest

from engine import IllegalMove, Move, SetupError, State
from engine.frames import diff, patch
from engine.game import FIRST_SEAT_STARTS
from games import AnyGame, all_games
from tests.games.random_play import random_moves

SEED = 2**100 + 7
PROBES = 25
TABLES = [(game, seats) for game in all_games() for seats in game.seat_counts]

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


@dataclass
class Step:
    before: State
    seat: int
    move: Move
    after: State


@dataclass
class Played:
    game: AnyGame
    seats: int
    steps: list[Step]

    @property
    def states(self):
        return [self.steps[0].before, *(step.after for step in self.steps)]

    @property
    def probes(self):
        """The opening steps and a spread of the rest, for checks too slow to make at each."""
        return self.steps[:6] + self.steps[6 :: max(1, len(self.steps) // PROBES)]

    @property
    def viewers(self):
        return [None, *range(self.seats)]


@pytest.fixture(scope="module", params=TABLES, ids=lambda table: f"{table[0].name}-{table[1]}")
def played(request):
    game, seats = request.param
    state = game.new(seats, SEED + seats)
    steps, before = [], state.copy()
    for seat, move in random_moves(state, Random(seats)):
        state.apply(seat, move)
        steps.append(Step(before, seat, move, state.copy()))
        before = steps[-1].after
    return Played(game, seats, steps)


def through_json(data):
    """As a database would give it back, with its keys in another order."""
    return json.loads(json.dumps(data, sort_keys=True, allow_nan=False))


def ids(moves):
    return [move.id for move in moves]


def objection(state, seat, move):
    with pytest.raises(IllegalMove) as raised:
        state.apply(seat, move)
    return str(raised.value)


def logged(state, seat, move):
    twin = state.copy()
    twin.log = []
    twin.apply(seat, move)
    return twin


def test_a_finished_game_has_no_more_moves(played):
    *playing, end = played.states
    assert all(state.result() is None for state in playing)
    assert end.to_act() == []
    for seat in range(played.seats):
        assert not end.legal_moves(seat)
        assert objection(end, seat, played.steps[-1].move) == "The game is over."


def test_every_seat_waited_for_has_distinct_moves(played):
    for state in played.states:
        assert state.to_act() == sorted(set(state.to_act()))
        for seat in state.to_act():
            moves = ids(state.legal_moves(seat))
            assert len(set(moves)) == len(moves) > 0


def test_pieces_are_conserved_and_nothing_goes_negative(played):
    pieces = import_module(f"tests.games.{played.game.name}.pieces")
    for step in played.probes:
        pieces.check_pieces(step.before.sample(step.seat, 1))
    for state in played.states:
        pieces.check_pieces(state)


def test_rounds_turns_and_barriers_never_fall(played):
    for before, after in pairwise(played.states):
        assert after.round >= before.round
        assert after.turn >= before.turn
        assert after.barriers >= before.barriers


def test_the_result_adds_up(played):
    game, result = played.game, played.states[-1].result()
    assert {len(field) for field in asdict(result).values()} == {played.seats}
    assert len(set(result.positions)) == played.seats
    for seat, score in enumerate(result.scores):
        assert set(result.breakdown[seat]) == {category.id for category in game.categories}
        assert sum(result.breakdown[seat].values()) == score == result.progress[seat][-1]
        assert result.characters[seat] in ([each.id for each in game.characters] or [None])
        assert set(result.traits[seat]) <= {trait.id for trait in game.traits}
        assert result.places[seat] == 1 + sum(each < result.places[seat] for each in result.places)
    for one, other in permutations(range(played.seats), 2):
        if result.scores[one] > result.scores[other]:
            assert result.places[one] < result.places[other]


def test_every_point_is_traced_to_a_source(played):
    end = played.states[-1]
    for seat, breakdown in enumerate(end.result().breakdown):
        traced = dict.fromkeys(breakdown, 0)
        for entry in end.trace(seat):
            assert entry.source not in ("", "earlier play")
            traced[entry.category] += entry.points
        assert traced == breakdown


def test_the_log_ends_with_the_final_scoring(played):
    last = played.steps[-1]
    told = " ".join(event.text for event in logged(last.before, last.seat, last.move).log)
    for seat, score in enumerate(last.after.result().scores):
        assert f"{{{seat}}} finishes with {score} points.".replace("-", "\N{MINUS SIGN}") in told
        assert all(entry.source in told for entry in last.after.trace(seat) if entry.round is None)


def test_an_illegal_move_gives_a_reason_and_changes_nothing(played):
    rng = Random(0)
    for step in played.probes:
        state, dump = step.before.copy(), step.before.dump()
        elsewhere = ids(other.move for other in rng.sample(played.steps, 8))
        garbled = ["", " ", "no such move", f"{step.move.id} x", f"{step.move.kind} -1 {{0}}"]
        for seat in range(played.seats):
            for wrong in {*elsewhere, *garbled, step.move.kind} - {*ids(state.legal_moves(seat))}:
                assert objection(state, seat, wrong)
        for seat in (-1, played.seats, None, True):
            assert "no seat" in objection(state, seat, step.move)
        assert state.dump() == dump


def test_a_copy_is_independent(played):
    for step in played.probes:
        dump, twin = step.before.dump(), step.before.copy()
        assert twin.dump() == dump
        for _, (seat, move) in zip(range(40), random_moves(twin, Random(1)), strict=False):
            twin.apply(seat, move)
        assert step.before.dump() == dump != twin.dump()


def test_dump_and_load_agree_at_every_step(played):
    state = played.game.new(played.seats, SEED + played.seats)
    for step in played.steps:
        state = played.game.load(through_json(state.dump()))
        assert ids(state.legal_moves(step.seat)) == ids(step.before.legal_moves(step.seat))
        state.apply(step.seat, step.move.id)
        assert state.dump() == step.after.dump()
    assert played.game.load(state.dump()).result() == played.states[-1].result()


def test_the_same_seed_and_moves_give_the_same_game_with_or_without_a_log(played):
    state = played.game.new(played.seats, SEED + played.seats)
    state.log = []
    for step in played.steps:
        state.apply(step.seat, step.move.id)
    assert state.dump() == played.states[-1].dump()
    assert state.copy().log is None
    assert state.log
    for event in state.log:
        assert event.only in played.viewers
        assert all(int(seat) < played.seats for seat in re.findall(r"\{(\d+)\}", event.text))


def test_a_state_can_be_sent_to_another_process(played):
    step = played.steps[len(played.steps) // 2]
    state, move = pickle.loads(pickle.dumps((step.before, step.move)))
    state.apply(step.seat, move)
    assert state.dump() == step.after.dump()


def test_views_and_dumps_are_plain_json(played):
    for step in played.probes:
        state = step.after
        loaded = played.game.load(through_json(state.dump()))
        assert through_json(state.dump()) == state.dump()
        for viewer in played.viewers:
            assert through_json(state.view(viewer)) == state.view(viewer) == loaded.view(viewer)


def test_a_seats_view_can_be_built_on_the_spectators(played):
    for state in [*(step.after for step in played.probes), played.states[-1]]:
        public = state.view(None)
        for seat in range(state.seats):
            assert state.view_from(public, seat) == state.view(seat)
        assert public == state.view(None)


def test_the_spectators_view_can_be_built_on_the_last(played):
    public = played.steps[0].before.view(None)
    for step in played.steps:
        public = step.after.view_since(public, step.before)
        assert public == step.after.view(None)


def test_frames_rebuild_the_spectators_view(played):
    drawn = previous = None
    for view in [step.after.view(None) for step in played.probes]:
        drawn, previous = patch(drawn, through_json(diff(previous, view))), view
        assert drawn == view


def test_the_guide_offers_each_legal_move_once(played):
    for state in [*(step.before for step in played.probes), played.states[-1]]:
        for viewer in played.viewers:
            guide = state.guide(viewer)
            legal = [] if viewer is None else ids(state.legal_moves(viewer))
            assert guide.prompt
            assert sorted(ids(guide.offers)) == sorted(legal)
            assert all(offer.label for offer in guide.offers)
            assert all(guide.obstacles.values())


def test_a_viewer_cannot_tell_a_sample_from_the_game(played):
    for number, step in enumerate(played.probes):
        state, dump = step.before, step.before.dump()
        for viewer in played.viewers:
            sample = state.sample(viewer, number)
            assert sample.to_act() == state.to_act()
            assert sample.view(viewer) == state.view(viewer)
            assert sample.guide(viewer) == state.guide(viewer)
            if viewer is not None:
                assert list(sample.legal_moves(viewer)) == list(state.legal_moves(viewer))
        assert state.dump() == dump


def test_a_sample_does_not_depend_on_what_the_viewer_cannot_know(played):
    for step in played.probes:
        for viewer in played.viewers:
            other_world = step.before.sample(viewer, 1)
            assert other_world.dump() != step.before.dump()
            assert other_world.sample(viewer, 2).dump() == step.before.sample(viewer, 2).dump()


def test_objections_do_not_depend_on_what_the_seat_cannot_know(played):
    rng = Random(0)
    for step in played.probes:
        tried = {step.move.id, *ids(other.move for other in rng.sample(played.steps, 8))}
        for seat in range(played.seats):
            state, sample = step.before.copy(), step.before.sample(seat, 1)
            for wrong in tried - {*ids(state.legal_moves(seat))}:
                assert objection(sample, seat, wrong) == objection(state, seat, wrong)


def test_a_move_that_is_no_barrier_reveals_nothing_hidden(played):
    quiet = [step for step in played.steps if step.after.barriers == step.before.barriers]
    assert quiet
    for step in quiet[:: max(1, len(quiet) // PROBES)]:
        real = logged(step.before, step.seat, step.move)
        for viewer in played.viewers:
            sample = step.before.sample(viewer, 1)
            if step.move not in sample.legal_moves(step.seat):
                continue
            sample = logged(sample, step.seat, step.move)
            seen = [[e for e in each.log if e.only in (None, viewer)] for each in (real, sample)]
            assert seen[0] == seen[1]
            if viewer == step.seat:
                assert sample.view(viewer) == real.view(viewer)


def test_moves_of_different_seats_commute_between_barriers(played):
    rng = Random(0)
    for step in played.steps[:: max(1, len(played.steps) // (8 * PROBES))]:
        for seat in set(range(played.seats)) - {step.seat}:
            if not (moves := step.after.legal_moves(seat)):
                continue
            move, one_way, other_way = rng.choice(moves), step.after.copy(), step.before.copy()
            one_way.apply(seat, move)
            if one_way.barriers == step.before.barriers:
                other_way.apply(seat, move)
                other_way.apply(step.seat, step.move)
                assert other_way.dump() == one_way.dump()


def test_undo_can_replay_from_the_last_barrier(played):
    stretches = {}
    for step in played.steps:
        if step.after.barriers == step.before.barriers:
            stretches.setdefault(step.before.barriers, []).append(step)
    for stretch in stretches.values():
        for undone in {step.seat: step for step in stretch}.values():
            state = played.game.load(stretch[0].before.dump())
            for step in [*(step for step in stretch if step is not undone), undone]:
                state.apply(step.seat, step.move.id)
            assert state.dump() == stretch[-1].after.dump()


@each_game
def test_the_first_seat_can_be_made_to_start(game):
    assert FIRST_SEAT_STARTS in game.options
    seats = min(count for count in game.seat_counts if count > 1)
    for seed in range(3):
        state = game.new(seats, seed, options={option.id: True for option in game.options})
        for seat, move in random_moves(state, Random(seed)):
            state.perform(seat, move)
        assert state.result().positions[0] == 0


@each_game
def test_the_edition_travels_with_the_game(game):
    renamed = re.sub(r'(?m)^name = "[^"]*"', 'name = "other"', game.edition.text, count=1)
    edition = game.read_edition(renamed)
    dump = game.new(max(game.seat_counts), 1, edition=edition).dump()
    assert dump["edition"] == edition.id != game.edition.id
    assert game.load(dump, edition=edition).dump() == dump
    assert through_json(game.catalogue(edition))
    with pytest.raises(SetupError, match="needs the edition"):
        game.load(dump)


@each_game
def test_a_damaged_dump_is_refused(game):
    dump = game.new(max(game.seat_counts), 1).dump()
    with pytest.raises(SetupError, match="damaged"):
        game.load({key: dump[key] for key in ("game", "format", "edition")})
