"""Records, reviews and guides draw a game's pieces, so its styles share a page with the site's."""

import re

import pytest

from games import all_games
from tests.site import CHECKOUT

STATIC = CHECKOUT / "portal/static"
FOR_GAMES = {"games", "table"}
LONE_CLASS = re.compile(r"^\s*\.([\w-]+)(?: \{|,)$", re.MULTILINE)


def styled_classes(*folders):
    sheets = [sheet for folder in folders for sheet in folder.glob("*.css")]
    return {name for sheet in sheets for name in LONE_CLASS.findall(sheet.read_text())}


@pytest.mark.parametrize("game", [game.name for game in all_games()])
def test_a_game_and_the_site_style_no_class_in_common(game):
    site = styled_classes(*(folder for folder in STATIC.iterdir() if folder.name not in FOR_GAMES))
    own = styled_classes(STATIC / "games" / game)
    assert site
    assert own
    assert own & site == set()
