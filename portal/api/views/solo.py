"""API views for the solo boards, the daily challenge and staff's moderation."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import get_game
from portal.accounts.identity import account_of
from portal.api.parsing import parsed, requested_game
from portal.api.schema import filter_parameters
from portal.api.serializers.matches import MatchSerializer
from portal.api.serializers.reference import GameQuerySerializer
from portal.api.serializers.solo import (
    BarSerializer,
    ChallengeSerializer,
    DailyRowSerializer,
    LastTenSerializer,
    SoloBestSerializer,
    SoloStandingSerializer,
    StaffReasonSerializer,
)
from portal.api.views.base import SequenceListView
from portal.listings.players import player_or_404
from portal.matches.payloads import MatchPayload
from portal.matches.runtime import LiveMatch
from portal.records.models import Record
from portal.solo.forms import BestFilters, DailyFilters, LastTenFilters
from portal.solo.queries.boards import bests_by_character, next_goal, own_entry
from portal.solo.queries.daily import character_of, daily_board, mark_to_beat, streaks_of
from portal.solo.services import daily, moderation


@filter_parameters(BestFilters)
class BestScores(SequenceListView):
    """Each player's best rated solo score, best first."""

    serializer_class = SoloBestSerializer

    def get_queryset(self) -> Any:
        return BestFilters(self.request, requested_game(self.request)).board()


@filter_parameters(LastTenFilters)
class LastTenStarts(SequenceListView):
    """The mean of each player's last ten rated solo starts. One given up counts zero."""

    serializer_class = LastTenSerializer

    def get_queryset(self) -> Any:
        return LastTenFilters(self.request, requested_game(self.request)).board()


class SoloStanding(APIView):
    @filter_parameters(BestFilters, responses=SoloStandingSerializer)
    def get(self, request: Request, handle: str) -> Response:
        """A player's position on a solo board, and their best with each character."""
        filters = BestFilters(request, requested_game(request))
        player, game = player_or_404(filters.viewer, handle), filters.game
        best = own_entry(filters.board(), player)
        grid = bests_by_character(player, game, filters.cleaned_data["edition"])
        standing = {
            "best": best,
            "next_rank": best and next_goal(game, best.score),
            "characters": [each for _, each in grid if each],
        }
        return Response(SoloStandingSerializer(standing).data)


class DailyChallenge(APIView):
    @filter_parameters(DailyFilters, responses=ChallengeSerializer)
    def get(self, request: Request) -> Response:
        """A day's challenge."""
        filters = DailyFilters(request, requested_game(request))
        challenge, me = daily.challenge_on(filters.game, filters.day), filters.viewer
        if challenge is None or (mark := mark_to_beat(challenge)) is None:
            raise Http404("There was no challenge on that day.")
        character, streaks = character_of(challenge), streaks_of(filters.game, me)
        mine = challenge.attempts.filter(player=me).values_list("match__public_id", flat=True)
        answer = {
            "game": challenge.game,
            "date": challenge.day,
            "edition": challenge.edition_id,
            "character": character and character.id,
            "expires_at": challenge.expires_at,
            "seed": challenge.seed if challenge.is_over else None,
            "mark_by": mark.player.name,
            "mark": mark.score,
            "match": mine.first(),
            "streak": streaks.current,
            "longest_streak": streaks.longest,
        }
        return Response(ChallengeSerializer(answer).data)

    @extend_schema(request=GameQuerySerializer, responses=MatchSerializer)
    def post(self, request: Request) -> Response:
        """Start your one attempt at today's challenge, or get the one under way."""
        game = get_game(parsed(GameQuerySerializer, request.data)["game"])
        me = account_of(request).player
        return Response(MatchPayload(LiveMatch(daily.attempt_today(game, me))).for_player(me))


@filter_parameters(DailyFilters)
class DailyBoard(SequenceListView):
    """The finished attempts at a day's challenge, best first."""

    serializer_class = DailyRowSerializer

    def get_queryset(self) -> Any:
        filters = DailyFilters(self.request, requested_game(self.request))
        return daily_board(
            daily.challenge_on(filters.game, filters.day), bots=filters.cleaned_data["bots"]
        )


class VoidRecord(APIView):
    @extend_schema(request=StaffReasonSerializer, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """For staff: make a game count for nothing. The reason is logged, and shown with it."""
        staff = moderation.staff_of(request)
        record = get_object_or_404(Record.objects.visible_to(staff), public_id=id)
        moderation.void(staff, record, **parsed(StaffReasonSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


class BarPlayer(APIView):
    @extend_schema(request=BarSerializer, responses={204: None})
    def post(self, request: Request, handle: str) -> Response:
        """For staff: keep an account off the solo and daily boards. The reason is logged."""
        staff = moderation.staff_of(request)
        moderation.set_barred(
            staff, player_or_404(staff, handle), **parsed(BarSerializer, request.data)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)
