from django.contrib import admin

from portal.clubs.models import Club, Membership


class MembershipInline(admin.TabularInline[Membership, Club]):
    model = Membership
    raw_id_fields = ["player"]
    extra = 0


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ["name", "slug", "open", "private", "created_at"]
    search_fields = ["name", "slug"]
    inlines = [MembershipInline]
