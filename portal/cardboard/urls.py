from django.urls import include, path

from portal.cardboard import views
from portal.cardboard.services import games

game = [
    path("", views.game_page, name="cardboard_game"),
    path("confirm/", views.confirm, name="confirm_cardboard_game"),
    path("withdraw/", views.withdraw, name="withdraw_cardboard_game"),
    path("void/", views.rule, {"action": games.void}, name="void_cardboard_game"),
    path("restore/", views.rule, {"action": games.restore}, name="restore_cardboard_game"),
]

urlpatterns = [
    path("clubs/<slug:slug>/results/", views.index, name="cardboard_games"),
    path("clubs/<slug:slug>/results/new/", views.record, name="record_game"),
    path("results/<slug:public_id>/", include(game)),
]
