"""Blocks, following and club bans."""

from portal.clubs.services import bans, guests
from tests.portal.security.rules import ACCOUNTS, ANYONE, ORGANISERS

PAGES = {
    ACCOUNTS: """
        GET /people/
        POST /people/{follow,block,privacy}/
    """,
    ORGANISERS: """
        GET,POST /clubs/*/members/ban/
        GET /clubs/*/members/log/
        POST /clubs/*/members/unban/
    """,
}

API = {
    ANYONE: "GET online/",
    ACCOUNTS: """
        GET,POST blocks/ follows/
        DELETE blocks/*/ follows/*/
        GET,PUT me/privacy/
    """,
    ORGANISERS: """
        GET,POST clubs/*/bans/
        PATCH,DELETE clubs/*/bans/*/
        GET clubs/*/log/
    """,
}


def furnish(world):
    guest = guests.add_guest(world.club, world.organiser, f"{world.word} Banned").player
    world.ban = bans.ban(world.club, world.organiser, guest.handle)


def named(world, route, method):
    return {"bans": world.ban.player.handle}
