from django.contrib import admin

from portal.competitions.models import Competition
from portal.core.admin import ReadOnlyAdmin


@admin.register(Competition)
class CompetitionAdmin(ReadOnlyAdmin[Competition]):
    list_display = ["__str__", "club", "kind", "game", "status", "starts_at"]
    list_filter = ["kind", "status"]
    search_fields = ["name", "club__name"]
