"""Serializers for the games and their editions."""

from typing import Any

from rest_framework import serializers as s

import bots
from games import AnyGame
from portal.api.serializers.fields import GameField
from portal.records.editions import load_catalogue
from portal.records.models import Edition


class GameQuerySerializer(s.Serializer[Any]):
    game = GameField()


class NamedSerializer(s.Serializer[Any]):
    id = s.CharField()
    label = s.CharField()  # type: ignore[assignment]


class GameSerializer(s.Serializer[Any]):
    name = s.CharField()
    title = s.CharField()
    seat_counts = s.ListField(child=s.IntegerField())
    rules_version = s.IntegerField()
    edition = s.CharField(source="newest_edition.id", help_text="That of tables which choose none.")
    options = NamedSerializer(many=True)
    characters = NamedSerializer(many=True)
    categories = NamedSerializer(many=True, help_text="Those of a record's `breakdown`.")
    bots = s.SerializerMethodField(help_text="The names by which our bots are seated.")

    def get_bots(self, game: AnyGame) -> list[str]:
        return [f"bot:{level}" for level in bots.levels(game.name)]


class GameListQuerySerializer(s.Serializer[Any]):
    seats = s.IntegerField(required=False, help_text="Only games for this many.")


class EditionSummarySerializer(s.Serializer[Any]):
    id = s.CharField()
    game = GameField()
    name = s.CharField()
    rated = s.BooleanField(help_text="Its games move the site's ratings.")
    offered = s.BooleanField(help_text="New tables may choose it.")
    added_at = s.DateTimeField()


class EditionSerializer(EditionSummarySerializer):
    text = s.CharField(help_text="Its TOML file.")
    catalogue = s.SerializerMethodField(help_text="The faces of the cards that a `view` names.")

    def get_catalogue(self, edition: Edition) -> dict[str, Any]:
        return load_catalogue(edition.game, edition.id)


class EditionQuerySerializer(s.Serializer[Any]):
    game = GameField(required=False)
    name = s.CharField(required=False)
