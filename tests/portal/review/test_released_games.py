import pytest

from games import get_game
from portal.records.exports import read_record_file
from portal.review.replaying import PlayedGame
from tests.portal.promises.test_releases import RELEASES


@pytest.mark.parametrize("name", ["record-1-rosalie", "record-2-pollinators"])
def test_a_game_of_the_first_release_still_replays_and_is_judged(name):
    file = read_record_file((RELEASES[0] / f"{name}.json").read_text())
    game = get_game(file.game)
    edition = game.read_edition(file.edition.text)
    start = game.new(len(file.seats), int(file.seed, 16), options=file.options, edition=edition)
    played = PlayedGame(file.game, start, file.moves, tuple(seat.score for seat in file.seats))

    progress = played.judge(0, [], seconds=0)

    assert progress.total > len(progress.decisions) == 1
