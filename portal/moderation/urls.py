from django.urls import path

from portal.moderation.views import reporting, staff

urlpatterns = [
    path("reports/", reporting.index, name="reports"),
    path("reports/new/", reporting.create, name="new_report"),
    path("reports/<slug:public_id>/withdraw/", reporting.withdraw, name="withdraw_report"),
    path("staff/reports/", staff.queue, name="staff_reports"),
    path("staff/reports/<slug:public_id>/", staff.report, name="staff_report"),
    path("staff/reports/<slug:public_id>/close/", staff.close, name="close_report"),
    path("staff/players/<handle>/", staff.player, name="staff_player"),
    path("staff/sanctions/", staff.log, name="staff_sanctions"),
    path("staff/sanctions/<slug:public_id>/lift/", staff.lift, name="lift_sanction"),
]
