from django.urls import path

from portal.matches.views import lobby, tables

urlpatterns = [
    path("waiting/", lobby.waiting, name="waiting"),
    path("tables/new/", lobby.new_table, name="new_table"),
    path("tables/quick/", lobby.quick_start, name="quick_start"),
    path("tables/<slug:public_id>/", tables.table, name="table"),
    path("tables/<slug:public_id>/join/", tables.join, name="join_table"),
    path("tables/<slug:public_id>/leave/", tables.leave, name="leave_table"),
    path("tables/<slug:public_id>/bots/", tables.seat_bots, name="seat_bots"),
    path("tables/<slug:public_id>/rematch/", tables.rematch, name="rematch"),
    path("records/<slug:public_id>/replay/", tables.replay, name="replay"),
]
