"""A club's views. Other apps build their own pages of a club with the shortcuts exported here."""

from portal.clubs.views.shortcuts import (
    club_context,
    form_page,
    organised_club,
    public_link,
    visible_club,
)

__all__ = ["club_context", "form_page", "organised_club", "public_link", "visible_club"]
