from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from portal.core.admin import ReadOnlyAdmin
from portal.matches.models import ChatLine, Match
from portal.matches.services.moderation import cancel


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ["__str__", "status", "seat_count", "rated", "club", "updated_at"]
    list_filter = ["game", "status", "rated"]
    search_fields = ["public_id", "seats__player__name"]
    exclude = ["seed", "snapshot", "checkpoint"]  # Secret, as staff may be playing too.
    actions = ["call_off"]

    @admin.action(description="Call off, without a result")
    def call_off(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        for match in matches:
            cancel(match.pk)
            self.log_change(request, match, "Called off.")


@admin.register(ChatLine)
class ChatLineAdmin(ReadOnlyAdmin[ChatLine]):
    list_display = ["sent_at", "author", "text"]
    search_fields = ["author__name", "text"]

    def has_delete_permission(self, request: HttpRequest, obj: ChatLine | None = None) -> bool:
        return request.user.has_perm("matches.delete_chatline")
