from django.urls import path

from portal.clubs import views

urlpatterns = [
    path("clubs/", views.index, name="clubs"),
    path("clubs/new/", views.found, name="found_club"),
    path("clubs/<slug:slug>/settings/", views.change, name="club_settings"),
    path("clubs/<slug:slug>/delete/", views.delete, name="delete_club"),
    path("clubs/<slug:slug>/webhook/", views.webhook, name="club_webhook"),
    path("clubs/<slug:slug>/join/", views.join, name="join_club"),
    path("clubs/<slug:slug>/leave/", views.leave, name="leave_club"),
    path("clubs/<slug:slug>/members/", views.members, name="club_members"),
    path("clubs/<slug:slug>/members/role/", views.set_role, name="set_role"),
    path("clubs/<slug:slug>/members/remove/", views.remove, name="remove_member"),
    path("clubs/<slug:slug>/guests/", views.add_guest, name="add_guest"),
    path("clubs/<slug:slug>/guests/<handle>/", views.rename_guest, name="rename_guest"),
    path("clubs/<slug:slug>/invitations/", views.invite, name="invite_to_club"),
    path(
        "clubs/<slug:slug>/invitations/<slug:token>/revoke/", views.revoke, name="revoke_invitation"
    ),
    path("invitations/<slug:token>/", views.invitation, name="invitation"),
]
