"""API views for reports to staff, and for sanctions."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.identity import account_of
from portal.accounts.models import Player
from portal.api.parsing import parsed
from portal.api.serializers.moderation import (
    ComplaintSerializer,
    ComplaintTextSerializer,
    EvidenceSerializer,
    LoggedSanctionSerializer,
    NewComplaintSerializer,
    NewSanctionSerializer,
    OwnSanctionQuerySerializer,
    QueuedComplaintSerializer,
    QueueQuerySerializer,
    SanctionReasonSerializer,
    SanctionSerializer,
    StaffNoteSerializer,
)
from portal.api.serializers.social import ByPlayerQuerySerializer
from portal.api.views.base import SequenceListView, paginated_response
from portal.core.exceptions import Refusal
from portal.moderation.models import Report, ReportQuerySet, Sanction
from portal.moderation.queries import evidence_for
from portal.moderation.services import reports, sanctions


class ReportViewSet(viewsets.GenericViewSet[Report]):
    queryset = Report.objects.none()
    serializer_class = ComplaintSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> QuerySet[Report]:
        mine: QuerySet[Report] = Report.objects.listed().order_by("-pk")
        return mine.filter(reporter=account_of(self.request).player)

    @extend_schema(parameters=[ByPlayerQuerySerializer])
    def list(self, request: Request) -> Response:
        """Your reports to staff, newest first."""
        found = self.get_queryset().filter(**parsed(ByPlayerQuerySerializer, request.query_params))
        return paginated_response(self, found, ComplaintSerializer)

    @extend_schema(request=NewComplaintSerializer)
    def create(self, request: Request) -> Response:
        """Report a player, a game, or a line of a game's chat."""
        data = parsed(NewComplaintSerializer, request.data)
        category, text = data.pop("category"), data.pop("text")
        draft = reports.draft_report(account_of(request).player, **data)
        made = reports.file_report(draft, category=category, text=text)
        return Response(ComplaintSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(request=ComplaintTextSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        """Change a report that is still open."""
        report = self.get_object()
        serializer = ComplaintTextSerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        changed = reports.change_report(report, **serializer.validated_data)
        return Response(ComplaintSerializer(changed).data)

    def destroy(self, request: Request, id: str) -> Response:
        """Withdraw a report that is still open."""
        reports.withdraw_report(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=[OwnSanctionQuerySerializer])
class OwnSanctions(SequenceListView):
    """The warnings, silences and suspensions that staff have given you."""

    serializer_class = SanctionSerializer
    permission_classes = [IsAuthenticated]

    def get_queryset(self) -> QuerySet[Sanction]:
        query = parsed(OwnSanctionQuerySerializer, self.request.query_params)
        return account_of(self.request).player.sanctions.filter(**query)


class QueueViewSet(viewsets.GenericViewSet[Report]):
    queryset = Report.objects.none()
    serializer_class = QueuedComplaintSerializer
    permission_classes = [IsAdminUser]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    def get_queryset(self) -> ReportQuerySet:
        found: ReportQuerySet = Report.objects.for_staff(account_of(self.request).player)
        return found

    @extend_schema(parameters=[QueueQuerySerializer])
    def list(self, request: Request) -> Response:
        """For staff: the open reports, oldest first, without those that accuse you."""
        queue = self.get_queryset().queue(**parsed(QueueQuerySerializer, request.query_params))
        return paginated_response(self, queue, QueuedComplaintSerializer)

    @extend_schema(responses=EvidenceSerializer)
    @action(["get"], detail=True)
    def evidence(self, request: Request, id: str) -> Response:
        """For staff: the chat, the seats and the log that a report concerns."""
        return Response(EvidenceSerializer(evidence_for(self.get_object())).data)

    @extend_schema(request=StaffNoteSerializer)
    @action(["post"], detail=True)
    def close(self, request: Request, id: str) -> Response:
        """For staff: close a report without a sanction."""
        report, data = self.get_object(), parsed(StaffNoteSerializer, request.data)
        reports.close_report(account_of(request).player, report, **data)
        return Response(QueuedComplaintSerializer(report).data)


class SanctionViewSet(viewsets.GenericViewSet[Sanction]):
    queryset = Sanction.objects.listed()
    serializer_class = LoggedSanctionSerializer
    permission_classes = [IsAdminUser]
    lookup_field = "public_id"
    lookup_url_kwarg = "id"

    @extend_schema(parameters=[ByPlayerQuerySerializer])
    def list(self, request: Request) -> Response:
        """For staff: every warning, silence and suspension, newest first."""
        found = self.get_queryset().filter(**parsed(ByPlayerQuerySerializer, request.query_params))
        return paginated_response(self, found, LoggedSanctionSerializer)

    @extend_schema(request=NewSanctionSerializer)
    def create(self, request: Request) -> Response:
        """For staff: warn, silence or suspend an account."""
        staff, data = account_of(request).player, parsed(NewSanctionSerializer, request.data)
        name = data.pop("player")
        player = Player.objects.filter(handle=name).first() or Player.objects.account_named(name)
        if player is None:
            raise Refusal(f"Nobody here is called {name!r}.", "unknown_player")
        if "report" in data:
            readable = Report.objects.for_staff(staff)
            data["report"] = get_object_or_404(readable, public_id=data["report"])
        made = sanctions.impose(staff, player, **data)
        return Response(LoggedSanctionSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(request=SanctionReasonSerializer)
    @action(["post"], detail=True)
    def lift(self, request: Request, id: str) -> Response:
        """For staff: end a sanction early. It stays on the record."""
        sanction, data = self.get_object(), parsed(SanctionReasonSerializer, request.data)
        sanctions.lift(account_of(request).player, sanction, **data)
        return Response(LoggedSanctionSerializer(self.get_object()).data)
