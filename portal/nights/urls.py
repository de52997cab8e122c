from django.urls import include, path

from portal.nights.views import feeds, members, planning, running

night = [
    path("", members.night_page, name="night"),
    path("answer/", members.answer, name="answer_night"),
    path("projector/", members.projector, name="night_projector"),
    path("change/", planning.change_night, name="change_night"),
    path("run/", running.dashboard, name="run_night"),
    path("attendance/", running.take_attendance, name="take_attendance"),
    path("seat/", running.seat, name="seat_night"),
    path("move/", running.move, name="move_player"),
    path("break-up/", running.break_up, name="break_up_table"),
    path("timer/", running.timer, name="night_timer"),
]

series = [
    path("", members.series_page, name="night_series"),
    path("change/", planning.change_series, name="change_series"),
    path("end/", planning.end_series, name="end_series"),
]

urlpatterns = [
    path("clubs/<slug:slug>/nights/", members.index, name="club_nights"),
    path("clubs/<slug:slug>/nights/new/", planning.create, name="new_night"),
    path("clubs/<slug:slug>/calendar.ics", feeds.public_calendar, name="club_calendar"),
    path("nights/<slug:public_id>/", include(night)),
    path("series/<slug:public_id>/", include(series)),
    path("calendars/", feeds.calendars, name="calendars"),
    path("calendars/<slug:secret>.ics", feeds.secret_calendar, name="secret_calendar"),
    path("calendars/<slug:public_id>/revoke/", feeds.revoke, name="revoke_calendar"),
]
