"""Routes for the coach, reviews and puzzles."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from portal.api.views import coach, puzzles, review

router = SimpleRouter()
router.register("puzzles", puzzles.PuzzleViewSet, "api-puzzle")

urlpatterns = [
    *router.urls,
    path("matches/<slug:id>/hint/", coach.hint),
    path("matches/<slug:id>/warning/", coach.warning),
    path("matches/<slug:id>/danger/", coach.danger),
    path("records/<slug:id>/review/", review.RecordReview.as_view()),
    path("records/<slug:id>/retry/", review.retry),
    path("me/reviews/", review.RequestedReviews.as_view()),
    path("players/<str:handle>/points-lost/", review.points_lost),
]
