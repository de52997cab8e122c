"""Serializers for competitions, their entries and standings, and actions on them."""

from datetime import timedelta
from typing import Any

from django import forms
from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from portal.api.serializers.fields import GameField
from portal.competitions.durations import YEAR
from portal.competitions.formats import kind_choices
from portal.competitions.formats.settings import settings_of_all_formats
from portal.competitions.models import Competition, Entry
from portal.matches.time_controls import Clock, ClockKind

USUAL: dict[str, Any] = {"required": False, "allow_null": True}
"""The arguments of a field that takes its default when it is null or left out."""


@extend_schema_field({"type": "integer", "minimum": 0, "description": "In seconds."})
class SecondsField(s.Field[timedelta, Any, int, Any]):
    def to_internal_value(self, data: Any) -> timedelta:
        seconds = s.IntegerField(min_value=0, max_value=int(YEAR.total_seconds()))
        return timedelta(seconds=seconds.run_validation(data))

    def to_representation(self, value: timedelta) -> int:
        return int(value.total_seconds())


class FormatSettingField(s.JSONField):
    """A setting that has no column. The form field that its format declares checks the value."""

    def __init__(self, name: str, form_field: forms.Field) -> None:
        super().__init__(source=f"format_settings.{name}", required=False, label=form_field.label)
        self.form_field = form_field

    def to_internal_value(self, data: Any) -> Any:
        return self.form_field.clean(data)


class TimeControlSerializer(s.Serializer[Any]):
    kind = s.ChoiceField(ClockKind.choices)
    bank = s.IntegerField(help_text="In seconds.")
    increment = s.IntegerField(default=0, help_text="Seconds added for each turn.")

    def validate(self, attrs: dict[str, Any]) -> Any:
        return Clock(attrs.get("kind", ""), attrs.get("bank", 0), attrs.get("increment", 0))


class CompetitionSerializer(s.ModelSerializer[Competition]):
    serializer_field_mapping = {
        **s.ModelSerializer.serializer_field_mapping,
        models.DurationField: SecondsField,
    }

    id = s.CharField(source="public_id", read_only=True)
    club = s.SlugField(source="club.slug")
    game = GameField()
    edition = s.CharField(source="edition_id", max_length=60, **USUAL)
    options = s.DictField(child=s.BooleanField(), required=False)
    clock = TimeControlSerializer(required=False, allow_null=True)
    round_length = SecondsField(**USUAL)
    unfinished = s.ChoiceField(Competition.Unfinished.choices, **USUAL)
    points = s.ListField(child=s.FloatField(), max_length=20, **USUAL)
    short_points = s.ListField(child=s.FloatField(), max_length=20, **USUAL)
    bye_points = s.FloatField(**USUAL)
    tier_widths = s.ListField(child=s.IntegerField(), max_length=20, **USUAL)

    class Meta:
        model = Competition
        read_only_fields = ["status", "paused_at", "version", "series", "season"]
        fields = [
            *("id", "club", "kind", "name", "description", *read_only_fields),
            *("starts_at", "ends_at", "game", "seats", "edition", "options", "over_the_table"),
            *("rated", "allow_bots", "clock", "round_length", "round_break", "unfinished"),
            *("seeding", "capacity", "quorum", "check_in", "points", "short_points", "bye_points"),
            *("round_count", "final_table", "advance", "division_size", "tier_widths"),
            *("promoted", "cycles", "waves", "repeats", "season_break", "reach"),
            *("open_challenges", "answer_within", "rematch_after", "idle_after", "drop_rungs"),
        ]
        validators: list[Any] = []

    def get_fields(self) -> dict[str, Any]:
        without_column = {
            name: FormatSettingField(name, setting.field)
            for name, setting in settings_of_all_formats().items()
            if not hasattr(Competition, name)
        }
        return super().get_fields() | without_column

    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        """Use PostgreSQL's integer bounds on SQLite too, so that a site can move to it."""
        kind, arguments = super().build_standard_field(field_name, model_field)
        if isinstance(model_field, models.PositiveSmallIntegerField):
            arguments["max_value"] = 32_767
        return kind, arguments

    def settings(self) -> dict[str, Any]:
        self.is_valid(raise_exception=True)
        asked = dict(self.validated_data)
        asked |= asked.pop("format_settings", {})
        if "edition_id" in asked:
            asked["edition"] = asked.pop("edition_id")
        return asked


class RosterEnteredSerializer(CompetitionSerializer):
    warnings = s.SerializerMethodField(help_text="About new guests who may be known already.")

    class Meta(CompetitionSerializer.Meta):
        fields = [*CompetitionSerializer.Meta.fields, "warnings"]

    def get_warnings(self, competition: Competition) -> list[str]:
        return list(self.context["warnings"])


class CompetitionQuerySerializer(s.Serializer[Any]):
    club = s.SlugField(required=False, source="club__slug")
    game = GameField(required=False)
    kind = s.ChoiceField(kind_choices(), required=False)
    status = s.ChoiceField(Competition.Status.choices, required=False)
    series = s.CharField(required=False, help_text="The seasons of one series.")
    player = s.CharField(required=False, source="entries__player__handle")


class EntrySerializer(s.Serializer[Any]):
    player = s.CharField(source="player.name")
    handle = s.CharField(source="player.handle", help_text="Names the player in requests.")
    status = s.ChoiceField(Entry.Status.choices)
    checked_in = s.BooleanField()
    seed = s.IntegerField(allow_null=True)
    division = s.IntegerField(allow_null=True)


class EntryQuerySerializer(s.Serializer[Any]):
    status = s.ChoiceField(Entry.Status.choices, required=False)


class StandingSerializer(s.Serializer[Any]):
    division = s.IntegerField(source="entry.division", allow_null=True)
    rank = s.IntegerField(help_text="Within the division. No two are equal.")
    player = s.CharField(source="entry.player.name")
    handle = s.CharField(source="entry.player.handle")
    active = s.BooleanField(source="entry.is_active")
    games = s.IntegerField(source="standing.games")
    byes = s.IntegerField(source="standing.byes")
    points = s.FloatField(source="standing.points", help_text="In duplicate, a percentage.")
    points_per_game = s.FloatField(source="standing.points_per_game")
    wins = s.IntegerField(source="standing.wins")
    share = s.FloatField(source="standing.share", help_text="The mean part of the winner's score.")
    buchholz = s.FloatField(source="standing.buchholz")
    sonneborn_berger = s.FloatField(source="standing.sonneborn_berger")
    decided_by = s.CharField(
        source="standing.decided_by",
        help_text='The field that puts it below the row above on equal points, "seed" or "final".',
    )
    zone = s.CharField(help_text='"promoted", "relegated" or empty.')


class DivisionQuerySerializer(s.Serializer[Any]):
    division = s.IntegerField(required=False)


class DivisionSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    name = s.CharField()
    entries = EntrySerializer(many=True)


class RoundSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    final = s.BooleanField(source="is_final")
    starts_at = s.DateTimeField(allow_null=True)
    started = s.BooleanField()
    finished = s.BooleanField()


class RoundQuerySerializer(s.Serializer[Any]):
    number = s.IntegerField(required=False)


class CompetitionLogQuerySerializer(s.Serializer[Any]):
    actor = s.CharField(required=False, source="actor__handle")


class CompetitionLogSerializer(s.Serializer[Any]):
    at = s.DateTimeField()
    actor = s.CharField(source="actor.name", allow_null=True)
    text = s.CharField()
    fixture = s.CharField(source="fixture.public_id", allow_null=True)
    reason = s.CharField()


class RemedySerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=300, default="", allow_blank=True, help_text="For the log.")


class OnBehalfSerializer(s.Serializer[Any]):
    player = s.CharField(max_length=80, required=False, help_text="If not you. For organisers.")


class WithdrawalSerializer(OnBehalfSerializer, RemedySerializer):
    pass


class NewEntrantSerializer(RemedySerializer):
    player = s.CharField(
        max_length=80,
        help_text='A member, a bot such as "bot:easy", or over the table a new guest.',
    )
    division = s.IntegerField(min_value=1, max_value=256, required=False)


class RosterSerializer(s.Serializer[Any]):
    roster = s.CharField(max_length=50_000, help_text='A name, or "name, division", on each line.')


class PlacementsSerializer(s.Serializer[Any]):
    divisions = s.DictField(
        child=s.IntegerField(min_value=1, max_value=256, allow_null=True),
        help_text="A division's number for each handle. Null leaves it to the usual rules.",
    )


class ExtensionSerializer(RemedySerializer):
    by = SecondsField()


class SwapSerializer(RemedySerializer):
    first = s.CharField(max_length=80)
    second = s.CharField(max_length=80)


class NewChallengeSerializer(OnBehalfSerializer):
    defenders = s.ListField(child=s.CharField(max_length=80), max_length=16)
