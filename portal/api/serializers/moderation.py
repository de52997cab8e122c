"""Serializers for reports to staff, and for sanctions."""

from typing import Any

from rest_framework import serializers as s

from portal.moderation.models import LONGEST_REASON, LONGEST_TEXT, MOST_DAYS, Report, Sanction


class ComplaintTextSerializer(s.Serializer[Any]):
    category = s.ChoiceField(Report.Category.choices, default=Report.Category.OTHER)
    text = s.CharField(max_length=LONGEST_TEXT, allow_blank=True, default="")


class NewComplaintSerializer(ComplaintTextSerializer):
    player = s.CharField(max_length=40, required=False, help_text="An account's name.")
    match = s.SlugField(required=False, help_text="A match's id.")
    line = s.SlugField(required=False, help_text="The id of a line in that match's chat.")


class ComplaintSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    player = s.CharField(source="player.name", allow_null=True)
    match = s.CharField(source="match.public_id", allow_null=True)
    line = s.CharField(source="line.public_id", allow_null=True)
    category = s.ChoiceField(Report.Category.choices)
    text = s.CharField()
    created_at = s.DateTimeField()
    closed_at = s.DateTimeField(allow_null=True)


class QueuedComplaintSerializer(ComplaintSerializer):
    reporter = s.CharField(source="reporter.name")
    closed_by = s.CharField(source="closed_by.name", allow_null=True)
    note = s.CharField()


class QuotedLineSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    author = s.CharField(source="author.name")
    text = s.CharField()
    sent_at = s.DateTimeField()


class EvidenceSerializer(s.Serializer[Any]):
    chat = QuotedLineSerializer(many=True)
    seats = s.ListField(child=s.CharField())
    log = s.ListField(child=s.CharField())


class QueueQuerySerializer(s.Serializer[Any]):
    closed = s.BooleanField(default=False, help_text="The closed reports, and not the open ones.")


class StaffNoteSerializer(s.Serializer[Any]):
    note = s.CharField(max_length=LONGEST_REASON, allow_blank=True, default="")


class SanctionReasonSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=LONGEST_REASON, help_text="It is kept, and shown to them.")


class NewSanctionSerializer(SanctionReasonSerializer):
    player = s.CharField(max_length=40)
    action = s.ChoiceField(Sanction.Kind.choices, source="kind")
    days = s.IntegerField(min_value=1, max_value=MOST_DAYS, required=False, allow_null=True)
    report = s.SlugField(required=False, help_text="The id of a report, which it closes.")


class SanctionSerializer(s.Serializer[Any]):
    id = s.CharField(source="public_id")
    player = s.CharField(source="player.name")
    action = s.ChoiceField(Sanction.Kind.choices, source="kind")
    reason = s.CharField()
    created_at = s.DateTimeField()
    until = s.DateTimeField(allow_null=True)
    in_force = s.BooleanField(source="is_in_force")
    lift_reason = s.CharField()


class LoggedSanctionSerializer(SanctionSerializer):
    staff = s.CharField(source="staff.name", allow_null=True)
    lifted_by = s.CharField(source="lifted_by.name", allow_null=True)
    report = s.CharField(source="report.public_id", allow_null=True)


class OwnSanctionQuerySerializer(s.Serializer[Any]):
    action = s.ChoiceField(Sanction.Kind.choices, source="kind", required=False)
