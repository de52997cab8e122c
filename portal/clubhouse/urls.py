from django.urls import path

from portal.clubhouse.views import activity, announcements, front, honours

urlpatterns = [
    path("clubs/<slug:slug>/", front.front_page, name="club"),
    path("clubs/<slug:slug>/activity/", activity.activity, name="club_activity"),
    path("clubs/<slug:slug>/activity/remind/", activity.remind, name="remind_members"),
    path("clubs/<slug:slug>/announcements/", announcements.index, name="announcements"),
    path("announcements/<slug:public_id>/", announcements.detail, name="announcement"),
    path(
        "announcements/<slug:public_id>/delete/", announcements.delete, name="delete_announcement"
    ),
    path("competitions/<slug:public_id>/honours/", honours.honours, name="honours"),
]
