"""Routes for club nights, cardboard games and running a club."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from portal.api.views import cardboard, clubhouse, night_series, nights

router = SimpleRouter()
router.register("results", cardboard.ResultViewSet)
router.register("nights", nights.NightViewSet)
router.register("series", night_series.SeriesViewSet)
router.register("calendars", night_series.CalendarViewSet)
router.register("announcements", clubhouse.AnnouncementViewSet)

urlpatterns = [
    *router.urls,
    path("clubs/<slug:slug>/results/", cardboard.ClubResults.as_view()),
    path("clubs/<slug:slug>/nights/", night_series.ClubNights.as_view()),
    path("clubs/<slug:slug>/series/", night_series.ClubSeries.as_view()),
    path("clubs/<slug:slug>/announcements/", clubhouse.ClubAnnouncements.as_view()),
    path("clubs/<slug:slug>/activity/", clubhouse.ClubActivity.as_view()),
    path("clubs/<slug:slug>/reminders/", clubhouse.ClubReminders.as_view()),
    path("clubs/<slug:slug>/owed/", clubhouse.OwnDebts.as_view()),
    path("competitions/<slug:id>/honours/", clubhouse.SeasonHonours.as_view()),
]
