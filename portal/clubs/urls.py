from django.urls import path

from portal.clubs.views import bans, clubs, guests, invitations, members

urlpatterns = [
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/new/", clubs.create, name="found_club"),
    path("clubs/<slug:slug>/settings/", clubs.edit_settings, name="club_settings"),
    path("clubs/<slug:slug>/delete/", clubs.delete, name="delete_club"),
    path("clubs/<slug:slug>/webhook/", clubs.webhook, name="club_webhook"),
    path("clubs/<slug:slug>/join/", members.join, name="join_club"),
    path("clubs/<slug:slug>/leave/", members.leave, name="leave_club"),
    path("clubs/<slug:slug>/members/", members.members, name="club_members"),
    path("clubs/<slug:slug>/members/role/", members.set_role, name="set_role"),
    path("clubs/<slug:slug>/members/remove/", members.remove, name="remove_member"),
    path("clubs/<slug:slug>/members/restore/", members.restore, name="restore_member"),
    path("clubs/<slug:slug>/members/ban/", bans.ban, name="ban_member"),
    path("clubs/<slug:slug>/members/unban/", bans.lift, name="lift_ban"),
    path("clubs/<slug:slug>/members/log/", bans.log, name="club_log"),
    path("clubs/<slug:slug>/members/unmerge/", guests.undo_merge, name="undo_merge"),
    path("clubs/<slug:slug>/guests/<handle>/merge/", guests.merge_guest, name="merge_guest"),
    path("clubs/<slug:slug>/guests/", guests.add_guest, name="add_guest"),
    path("clubs/<slug:slug>/guests/<handle>/", guests.rename_guest, name="rename_guest"),
    path("clubs/<slug:slug>/invitations/", invitations.invite, name="invite_to_club"),
    path(
        "clubs/<slug:slug>/invitations/<slug:token>/revoke/",
        invitations.revoke,
        name="revoke_invitation",
    ),
    path("invitations/<slug:token>/", invitations.invitation, name="invitation"),
]
