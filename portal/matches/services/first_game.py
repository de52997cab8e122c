"""The simpler set-up of a player's first solo game."""

from games import AnyGame
from portal.accounts.models import Player
from portal.records.models import Record


def first_game_options(player: Player, game: AnyGame) -> dict[str, bool]:
    """The game's first-game options, until the player has finished one that was not guided."""
    finished = Record.objects.filter(game=game.name, placings__player=player)
    if game.lesson:
        finished = finished.exclude(seed=game.lesson.hex_seed)
    return {} if finished.exists() else dict.fromkeys(game.first_game_options, True)
