"""Finds what a request is about, among what its user may see."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from portal.accounts.identity import player_of
from portal.clubs.models import Club
from portal.clubs.services.membership import require_organiser
from portal.clubs.views import club_context
from portal.nights.models import Night, Series


def visible_night(request: HttpRequest, public_id: str) -> Night:
    me = player_of(request)
    return get_object_or_404(Night.objects.visible_to(me).with_answers(me), public_id=public_id)


def organised_night(request: HttpRequest, public_id: str) -> Night:
    night = visible_night(request, public_id)
    require_organiser(night.club, player_of(request))
    return night


def visible_series(request: HttpRequest, public_id: str) -> Series:
    visible = Series.objects.filter(club__in=Club.objects.visible_to(player_of(request)))
    return get_object_or_404(visible.select_related("club"), public_id=public_id)


def night_context(request: HttpRequest, night: Night) -> dict[str, Any]:
    return club_context(request, night.club) | {"night": night, "me": player_of(request)}
