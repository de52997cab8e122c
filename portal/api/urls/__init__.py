"""The API's routes, all under /api/v1/."""

from django.urls import include, path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from portal.api.views import (
    base,
    clubs,
    competitions,
    fixtures,
    matches,
    me,
    ratings,
    records,
    reference,
    solo,
    stats,
)

router = SimpleRouter()
router.register("games", reference.GameViewSet, "game")
router.register("editions", reference.EditionViewSet)
router.register("matches", matches.MatchViewSet)
router.register("mutes", matches.MuteViewSet)
router.register("records", records.RecordViewSet)
router.register("clubs", clubs.ClubViewSet)
router.register("invitations", clubs.InvitationViewSet)
router.register("competitions", competitions.CompetitionViewSet)
router.register("fixtures", fixtures.FixtureViewSet)

urlpatterns = [
    *router.urls,
    path("schema/", SpectacularJSONAPIView.as_view(), name="api_schema"),
    path("docs/", TemplateView.as_view(template_name="reference/api.html"), name="api_docs"),
    # The caller's account
    path("me/", me.whoami),
    path("me/notices/", me.Notices.as_view()),
    path("me/holiday/", me.OwnHoliday.as_view()),
    # Records and ratings
    path("records/<slug:id>/export/", records.export, name="record_export"),
    path("ratings/", ratings.RatingList.as_view()),
    # Statistics
    path("characters/", stats.Characters.as_view()),
    path("characters/<slug:character>/players/", stats.BestPlayers.as_view()),
    path("traits/", stats.Traits.as_view()),
    path("matchups/", stats.Matchups.as_view()),
    path("positions/", stats.Positions.as_view()),
    path("appearances/", stats.Appearances.as_view()),
    path("players/", stats.Players.as_view()),
    path("players/<str:handle>/", stats.PlayerProfile.as_view()),
    path("players/<str:handle>/versus/<str:rival>/", stats.HeadToHead.as_view()),
    # Solo boards
    path("solo/", solo.BestScores.as_view()),
    path("solo/last-ten/", solo.LastTenStarts.as_view()),
    path("solo/players/<str:handle>/", solo.SoloStanding.as_view()),
    path("solo/daily/", solo.DailyChallenge.as_view()),
    path("solo/daily/board/", solo.DailyBoard.as_view()),
    # Moderation by staff
    path("records/<slug:id>/void/", solo.VoidRecord.as_view()),
    path("players/<str:handle>/bar/", solo.BarPlayer.as_view()),
    # Features with a module of routes each
    path("", include("portal.api.urls.notifications")),
    path("", include("portal.api.urls.social")),
    path("", include("portal.api.urls.table")),
    path("", include("portal.api.urls.review")),
    path("", include("portal.api.urls.learn")),
    path("", include("portal.api.urls.nights")),
    path("", include("portal.api.urls.houseclub")),
    # Anything else gets a 404 in JSON.
    re_path("", base.no_such_route),
]
