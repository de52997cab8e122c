from typing import Any

import msgspec
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.decorators import api_view
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request

from portal.accounts.identity import player_of
from portal.api.parsing import GameField
from portal.downloads import download
from portal.records.files import record_file
from portal.records.models import Record


class SeatEntrySerializer(s.Serializer[Any]):
    player = s.CharField()
    place = s.IntegerField()
    score = s.IntegerField(allow_null=True)
    character = s.CharField(allow_null=True)
    breakdown = s.DictField(child=s.IntegerField())
    left = s.BooleanField()


class EditionEntrySerializer(s.Serializer[Any]):
    id = s.CharField()
    text = s.CharField()


class RecordFileSerializer(s.Serializer[Any]):
    format = s.CharField()
    version = s.IntegerField()
    id = s.CharField()
    game = GameField()
    source = s.CharField()  # type: ignore[assignment]
    played_at = s.DateTimeField()
    voided = s.BooleanField()
    seats = SeatEntrySerializer(many=True)
    options = s.DictField(child=s.BooleanField())
    rules_version = s.IntegerField(allow_null=True)
    seed_hash = s.CharField(allow_null=True)
    seed = s.CharField(allow_null=True)
    moves = s.ListField(child=s.ListField(), allow_null=True, help_text="Each is [seat, move].")
    edition = EditionEntrySerializer(allow_null=True)


@extend_schema(responses=RecordFileSerializer)
@api_view(["GET"])
def export(request: Request, id: str) -> HttpResponse:
    """The whole record as a file, which `rosarium verify` replays and checks."""
    record = get_object_or_404(Record.objects.visible_to(player_of(request)), public_id=id)
    name = f"{record.game}-{record.played_at:%Y-%m-%d}-{id}.json"
    return download(name, msgspec.json.encode(record_file(record)), "application/json")


urlpatterns = [path("records/<slug:id>/export/", export, name="record_export")]
