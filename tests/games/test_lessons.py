"""Each game's guided game, played through on the engine."""

from pathlib import Path
from random import Random

import pytest

from engine.lessons import LEARNER
from games import all_games, get_game
from tests.games.random_play import random_moves

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
TABLES = Path(__file__).parents[2] / "portal/static/games"
LONGEST_TEXT = 240
"""About five lines on a phone."""


def played_through(game):
    lesson = game.lesson
    options, edition = dict.fromkeys(lesson.options, True), game.editions[lesson.edition]
    state = game.new(lesson.seats, lesson.seed, options=options, edition=edition)
    state.log = []
    for seat, move in lesson.moves:
        assert state.to_act() == [seat], move
        state.apply(seat, move)
    return state


@each_game
def test_the_script_can_be_played_through_and_then_on_to_the_end(game):
    state = played_through(game)
    assert state.to_act() == [LEARNER]
    for seat, move in random_moves(state, Random(0)):
        state.perform(seat, move)
    assert state.result()


@each_game
def test_steps_are_short_and_point_only_at_panels_in_sight(game):
    steps = game.lesson.steps
    hidden = [panel for step in steps for panel in step.reveal]
    code = "".join(file.read_text() for file in (TABLES / game.name).glob("*.js"))
    assert len(hidden) == len(set(hidden))
    assert all(f'"{panel}"' in code for panel in hidden)
    for number, step in enumerate(steps):
        assert len(step.text) <= LONGEST_TEXT, step.title
        in_sight = [panel for earlier in steps[: number + 1] for panel in earlier.reveal]
        assert step.feature in in_sight, step.title
    assert not steps[-1].moves


def test_rosalies_covers_the_game_and_does_what_its_words_promise():
    game = get_game("rosalie")
    state = played_through(game)
    kinds = {move.split()[0] for _, move in game.lesson.moves}
    assert kinds >= {"act", "repeat", "research", "care", "sign", "complete", "sell", "repay"}
    (estate,) = state.table.estates
    assert any(flower.hybrid for flower in estate.flowers)
    assert (estate.withered, estate.loans) == ((), 0)
    assert "first place at the Science Fair" in [entry.source for entry in state.trace(LEARNER)]


def test_pollinators_leaves_the_learner_ahead_with_a_bird():
    mine, theirs = played_through(get_game("pollinators")).view(LEARNER)["gardens"]
    assert mine["pollinators"] == ["bird"]
    assert mine["score"] > theirs["score"]
