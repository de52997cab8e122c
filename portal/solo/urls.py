from django.urls import path

from portal.solo import views

urlpatterns = [
    path("solo/", views.best_scores, name="solo"),
    path("solo/last-ten/", views.last_ten, name="last_ten"),
    path("solo/daily/", views.daily_challenge, name="daily"),
    path("solo/daily/play/", views.play_daily, name="play_daily"),
    path("records/<slug:public_id>/void/", views.void_record, name="void_record"),
    path("players/<str:handle>/bar/", views.bar_player, name="bar_player"),
]
