from typing import Any

from rest_framework import serializers

from games import all_games


class GameField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        names = [game.name for game in all_games()]
        message = f'"{{input}}" is no game here. There are: {", ".join(names)}.'
        super().__init__(names, error_messages={"invalid_choice": message}, **kwargs)


def parsed(shape: type[serializers.Serializer[Any]], data: object) -> dict[str, Any]:
    """A body or query in this shape, or a 400."""
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
