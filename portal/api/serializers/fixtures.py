"""Serializers for the games of competitions, and for reports and rulings on them."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from portal.api.serializers.competitions import RemedySerializer
from portal.competitions.models import Fixture, Report
from portal.competitions.outcomes import from_json
from portal.competitions.services.claims import Claim, RankBy


class SideSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    player = s.CharField(source="entry.player.name")
    handle = s.CharField(source="entry.player.handle")
    substitute = s.CharField(source="substitute.name", allow_null=True)
    accepted = s.BooleanField()
    absent = s.BooleanField(help_text="Never sat down, so has no seat in the match or record.")
    place = s.IntegerField(allow_null=True, help_text="In a result, null is a forfeit.")
    score = s.IntegerField(allow_null=True)


class ReportedSeatSerializer(s.Serializer[Any]):
    place = s.IntegerField(allow_null=True, help_text="Null is a forfeit.")
    score = s.IntegerField(allow_null=True)


class PastReportSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    author = s.CharField(source="author.name", allow_null=True)
    at = s.DateTimeField()
    seats = s.SerializerMethodField()

    @extend_schema_field(ReportedSeatSerializer(many=True))
    def get_seats(self, report: Report) -> list[dict[str, int | None]]:
        return [asdict(outcome) for outcome in from_json(report.result)]


class FixtureSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    competition = s.CharField(source="competition.public_id")
    name = s.CharField(source="__str__")
    round = s.IntegerField(source="round.number", allow_null=True)
    division = s.IntegerField(allow_null=True)
    status = s.ChoiceField(Fixture.Status.choices)
    deadline = s.DateTimeField(allow_null=True)
    match = s.CharField(source="match.public_id", allow_null=True)
    record = s.CharField(source="record.public_id", allow_null=True)
    revision = s.IntegerField(help_text="Counts the results reported.")
    version = s.IntegerField(help_text="Rises with each report, result and ruling.")
    disputed = s.BooleanField()
    reports = PastReportSerializer(many=True, help_text="Oldest first. An author's latest counts.")
    seats = SideSerializer(source="sides", many=True, help_text="A challenger comes first.")


class FixtureQuerySerializer(s.Serializer[Any]):
    competition = s.CharField(required=False, source="competition__public_id")
    round = s.IntegerField(required=False, source="round__number")
    division = s.IntegerField(required=False)
    status = s.ChoiceField(Fixture.Status.choices, required=False)
    player = s.CharField(required=False, source="sides__entry__player__handle")


class SubstitutionSerializer(RemedySerializer):
    seat = s.IntegerField()
    player = s.CharField(max_length=80)


class ClaimSerializer(s.Serializer[Any]):
    place = s.IntegerField(required=False, allow_null=True, help_text="Else from the scores.")
    score = s.IntegerField(required=False, allow_null=True)
    forfeit = s.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> Any:
        return Claim(**attrs)


class ReportSerializer(s.Serializer[Any]):
    seats = s.ListField(child=ClaimSerializer(), max_length=16)


class RulingSerializer(RemedySerializer):
    version = s.IntegerField(
        required=False, help_text="The fixture's, as you saw it. If it has changed, you get 409."
    )


class AdjudicationSerializer(ReportSerializer, RulingSerializer):
    rank_by = s.ChoiceField(
        RankBy.choices, required=False, help_text="Needed if the places contradict the scores."
    )


class ConfirmationSerializer(s.Serializer[Any]):
    revision = s.IntegerField(help_text="The fixture's `revision`, as you saw it.")
    report = s.IntegerField(required=False, help_text="A report's `number`, if not the latest.")
