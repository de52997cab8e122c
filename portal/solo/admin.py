from django.contrib import admin

from portal.core.admin import ReadOnlyAdmin
from portal.solo.models import Ruling


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin[Ruling]):
    list_display = ["made_at", "staff", "action", "player", "record", "reason"]
    list_filter = ["action"]
    list_select_related = ["staff", "player", "record"]
    search_fields = ["player__name", "record__public_id", "reason"]
