"""The base of the views whose routes begin with `clubs/SLUG/`, outside the clubs' own view set."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import generics

from portal.accounts.identity import player_of
from portal.clubs.models import Club
from portal.clubs.services.membership import require_organiser


class OfClubView(generics.GenericAPIView[Any]):
    filter_backends = []

    def club(self) -> Club:
        """A private club exists only for its members."""
        visible = Club.objects.visible_to(player_of(self.request))
        return get_object_or_404(visible, slug=self.kwargs["slug"])

    def organised_club(self) -> Club:
        club = self.club()
        require_organiser(club, player_of(self.request))
        return club
