from django.contrib import admin

from portal.core.admin import ReadOnlyAdmin
from portal.records.models import Record


@admin.register(Record)
class RecordAdmin(ReadOnlyAdmin[Record]):
    list_display = ["__str__", "source", "seat_count", "club", "rated", "voided"]
    list_filter = ["game", "source", "rated", "voided"]
    search_fields = ["public_id", "placings__player__name"]
    exclude = ["seed"]
