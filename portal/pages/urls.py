from django.urls import include, path

from portal.pages import account, games, lobby, tables

urlpatterns = [
    path("", lobby.home, name="home"),
    path("waiting/", lobby.waiting, name="waiting"),
    path("tables/new/", lobby.new_table, name="new_table"),
    path("tables/quick/", lobby.quick_start, name="quick_start"),
    path("tables/<slug:public_id>/", tables.table, name="table"),
    path("tables/<slug:public_id>/join/", tables.join, name="join_table"),
    path("tables/<slug:public_id>/leave/", tables.leave, name="leave_table"),
    path("tables/<slug:public_id>/bots/", tables.seat_bots, name="seat_bots"),
    path("tables/<slug:public_id>/rematch/", tables.rematch, name="rematch"),
    path("records/<slug:public_id>/replay/", tables.replay, name="replay"),
    path("games/<slug:name>/", games.how_to_play, name="how_to_play"),
    path("games/<slug:name>/cards/", games.cards, name="cards"),
    path("about/", games.about, name="about"),
    path("notices/", account.notices, name="notices"),
    path("settings/", account.preferences, name="settings"),
    path("settings/holiday/", account.holiday, name="holiday"),
    path("settings/unmute/<str:name>/", account.unmute, name="unmute"),
    path("", include("portal.pages.data.urls")),
]
