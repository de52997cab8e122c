"""Routes for standing requests, following, blocks, bans and reports."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from portal.api.views import bans, moderation, seeks, social

router = SimpleRouter()
router.register("seeks", seeks.SeekViewSet)
router.register("blocks", social.BlockViewSet)
router.register("follows", social.FollowViewSet)
router.register("reports", moderation.ReportViewSet, "own-report")
router.register("staff/reports", moderation.QueueViewSet, "queued-report")
router.register("staff/sanctions", moderation.SanctionViewSet)

urlpatterns = [
    *router.urls,
    path("matches/<slug:id>/similar/", seeks.similar_games),
    path("players/<str:handle>/habits/", seeks.habits),
    path("online/", social.OnlinePlayers.as_view()),
    path("me/privacy/", social.OwnPrivacy.as_view()),
    path("me/sanctions/", moderation.OwnSanctions.as_view()),
    path("clubs/<slug:slug>/bans/", bans.Bans.as_view()),
    path("clubs/<slug:slug>/bans/<str:handle>/", bans.OneBan.as_view()),
    path("clubs/<slug:slug>/log/", bans.ClubLog.as_view()),
]
