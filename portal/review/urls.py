from django.urls import path

from portal.review.views import puzzles, reviews

urlpatterns = [
    path("records/<slug:public_id>/review/", reviews.review, name="review"),
    path("records/<slug:public_id>/retry/", reviews.retry, name="retry"),
    path("puzzles/", puzzles.puzzle_list, name="puzzles"),
    path("puzzles/<slug:public_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:public_id>/remove/", puzzles.remove, name="remove_puzzle"),
]
