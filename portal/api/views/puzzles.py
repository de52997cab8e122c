"""API views for the caller's own puzzles."""

from django.db.models import QuerySet
from django.views import View
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import player_of
from portal.api.parsing import filters, parsed
from portal.api.serializers.filters import PuzzleFilter
from portal.api.serializers.review import (
    AnswerSerializer,
    AttemptSerializer,
    PuzzleChangeSerializer,
    PuzzleSerializer,
)
from portal.review.models import Puzzle
from portal.review.services import puzzles


class AccountOrVisitor(BasePermission):
    def has_permission(self, request: Request, view: View) -> bool:
        return player_of(request) is not None


@extend_schema_view(
    list=extend_schema(
        parameters=[PuzzleFilter], description="Your costliest decisions, the next to solve first."
    ),
    retrieve=extend_schema(description="One of your puzzles."),
    destroy=extend_schema(description="Remove a puzzle for good."),
)
class PuzzleViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Puzzle]):
    queryset = Puzzle.objects.none()
    serializer_class = PuzzleSerializer
    permission_classes = [AccountOrVisitor]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Puzzle]:
        own: QuerySet[Puzzle] = Puzzle.objects.of(player_of(self.request))
        return own.filter(**filters(PuzzleFilter, self.request)) if self.action == "list" else own

    @extend_schema(request=PuzzleChangeSerializer)
    def update(self, request: Request, id: str) -> Response:
        """Mark a puzzle as solved, or bring it back."""
        puzzle = self.get_object()
        puzzles.set_solved(puzzle, parsed(PuzzleChangeSerializer, request.data)["solved"])
        return Response(PuzzleSerializer(puzzle).data)

    @extend_schema(request=AnswerSerializer, responses=AttemptSerializer)
    @action(["post"], detail=True)
    def answer(self, request: Request, id: str) -> Response:
        """Play moves from the puzzle's position. A finished turn is judged."""
        puzzle, data = self.get_object(), parsed(AnswerSerializer, request.data)
        return Response(puzzles.attempt(puzzle, data["moves"]))
