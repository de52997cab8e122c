"""Fields that several serializers use."""

from typing import Any

from rest_framework import serializers

from games import all_games


class GameField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        names = [game.name for game in all_games()]
        message = f'"{{input}}" is no game here. There are: {", ".join(names)}.'
        super().__init__(names, error_messages={"invalid_choice": message}, **kwargs)
