"""Routes for a player's notes, nudges and planned turns."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from portal.api.views import table

router = SimpleRouter()
router.register("matches", table.SeatViewSet, "seat")

urlpatterns = [*router.urls, path("me/notes/", table.Notes.as_view())]
