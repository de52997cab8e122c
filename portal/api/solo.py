from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import get_game
from portal.accounts.identity import account_of, player_of
from portal.api.figures import GameQuerySerializer, Rows, game_asked, takes
from portal.api.match_shapes import MatchSerializer
from portal.api.parsing import parsed
from portal.matches.sight import Sight
from portal.matches.table import Table
from portal.records.models import Record
from portal.solo import boards, daily, rulings
from portal.solo.models import Attempt
from portal.stats.players import player_or_404


class BoardRowSerializer(s.Serializer[Any]):
    rank = s.IntegerField(help_text="The position on the board. Ties go to the earlier.")
    player = s.CharField(source="player.name")
    achieved_at = s.DateTimeField()


class SoloBestSerializer(BoardRowSerializer):
    score = s.IntegerField()
    title = s.CharField(help_text="The rank that the score earns.")
    record = s.CharField(source="record.public_id")
    character = s.CharField(source="played_as")
    attempts = s.IntegerField()


class LastTenSerializer(BoardRowSerializer):
    mean = s.FloatField()
    attempts = s.IntegerField(help_text="Up to ten.")
    abandoned = s.IntegerField()
    provisional = s.BooleanField()


class SoloGoalSerializer(s.Serializer[Any]):
    title = s.CharField()
    points = s.IntegerField(help_text="How many more it needs.")


class CharacterBestSerializer(s.Serializer[Any]):
    character = s.CharField()
    score = s.IntegerField()
    title = s.CharField()
    record = s.CharField(source="record.public_id")


class SoloStandingSerializer(s.Serializer[Any]):
    best = SoloBestSerializer(allow_null=True)
    next_rank = SoloGoalSerializer(allow_null=True)
    characters = CharacterBestSerializer(many=True, help_text="Of all time.")


class DailyRowSerializer(BoardRowSerializer):
    score = s.IntegerField()
    streak = s.IntegerField()
    record = s.SerializerMethodField(help_text="Null while you may not open it.")

    def get_record(self, attempt: Attempt) -> str | None:
        is_open = daily.may_open(attempt, player_of(self.context["request"]))
        return attempt.record.public_id if is_open and attempt.record else None


class ChallengeSerializer(s.Serializer[Any]):
    game = s.CharField()
    date = s.DateField()
    edition = s.CharField()
    character = s.CharField(allow_null=True, help_text="Known once anyone has finished.")
    expires_at = s.DateTimeField()
    seed = s.CharField(allow_null=True, help_text="In hexadecimal, once it has expired.")
    mark_by = s.CharField(help_text="The bot that sets the mark to beat.")
    mark = s.IntegerField(allow_null=True, help_text="Null until that bot has finished.")
    match = s.CharField(allow_null=True, help_text="Your attempt.")
    streak = s.IntegerField(help_text="Yours, as of today.")
    longest_streak = s.IntegerField()


class StaffReasonSerializer(s.Serializer[Any]):
    reason = s.CharField(max_length=rulings.LONGEST_REASON)


class BarSerializer(StaffReasonSerializer):
    barred = s.BooleanField(default=True, help_text="False lifts a bar.")


@takes(boards.BestFilters)
class BestScores(Rows):
    """Each player's best rated solo score, best first."""

    serializer_class = SoloBestSerializer

    def get_queryset(self) -> Any:
        return boards.BestFilters(self.request, game_asked(self.request)).board()


@takes(boards.LastTenFilters)
class LastTenStarts(Rows):
    """The mean of each player's last ten rated solo starts. One given up counts zero."""

    serializer_class = LastTenSerializer

    def get_queryset(self) -> Any:
        return boards.LastTenFilters(self.request, game_asked(self.request)).board()


class SoloStanding(APIView):
    @takes(boards.BestFilters, responses=SoloStandingSerializer)
    def get(self, request: Request, handle: str) -> Response:
        """A player's position on a solo board, and their best with each character."""
        filters = boards.BestFilters(request, game_asked(request))
        player, game = player_or_404(filters.viewer, handle), filters.game
        best = boards.own_entry(filters.board(), player)
        grid = boards.bests_by_character(player, game, filters.cleaned_data["edition"])
        standing = {
            "best": best,
            "next_rank": best and boards.next_goal(game, best.score),
            "characters": [each for _, each in grid if each],
        }
        return Response(SoloStandingSerializer(standing).data)


class DailyChallenge(APIView):
    @takes(daily.DailyFilters, responses=ChallengeSerializer)
    def get(self, request: Request) -> Response:
        """A day's challenge."""
        filters = daily.DailyFilters(request, game_asked(request))
        challenge, me = daily.challenge_on(filters.game, filters.day), filters.viewer
        if challenge is None or (mark := daily.mark_to_beat(challenge)) is None:
            raise Http404("There was no challenge on that day.")
        character, streaks = daily.character_of(challenge), daily.streaks(filters.game, me)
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
        game, me = (
            get_game(parsed(GameQuerySerializer, request.data)["game"]),
            account_of(request).player,
        )
        return Response(Sight(Table(daily.attempt_today(game, me))).of_player(me))


@takes(daily.DailyFilters)
class DailyBoard(Rows):
    """The finished attempts at a day's challenge, best first."""

    serializer_class = DailyRowSerializer

    def get_queryset(self) -> Any:
        filters = daily.DailyFilters(self.request, game_asked(self.request))
        return daily.board(
            daily.challenge_on(filters.game, filters.day), bots=filters.cleaned_data["bots"]
        )


class VoidRecord(APIView):
    @extend_schema(request=StaffReasonSerializer, responses={204: None})
    def post(self, request: Request, id: str) -> Response:
        """For staff: make a game count for nothing. The reason is logged, and shown with it."""
        staff = rulings.staff_of(request)
        record = get_object_or_404(Record.objects.visible_to(staff), public_id=id)
        rulings.void(staff, record, **parsed(StaffReasonSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


class BarPlayer(APIView):
    @extend_schema(request=BarSerializer, responses={204: None})
    def post(self, request: Request, handle: str) -> Response:
        """For staff: keep an account off the solo and daily boards. The reason is logged."""
        staff = rulings.staff_of(request)
        rulings.set_barred(
            staff, player_or_404(staff, handle), **parsed(BarSerializer, request.data)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("solo/", BestScores.as_view()),
    path("solo/last-ten/", LastTenStarts.as_view()),
    path("solo/players/<str:handle>/", SoloStanding.as_view()),
    path("solo/daily/", DailyChallenge.as_view()),
    path("solo/daily/board/", DailyBoard.as_view()),
    path("records/<slug:id>/void/", VoidRecord.as_view()),
    path("players/<str:handle>/bar/", BarPlayer.as_view()),
]
