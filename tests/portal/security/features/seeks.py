"""Standing requests. The player has one, which in a private world is within the club."""

from portal.seeks.services.requests import make_seek
from tests.portal.security.rules import ACCOUNTS, ANYONE, PLAYER, SEATED

PAGES = {
    ACCOUNTS: """
        GET,POST /seeks/
        POST /seeks/*/accept/
    """,
    SEATED: """
        GET /seeks/*/
        GET,POST /seeks/*/change/
        POST /seeks/*/{withdraw,bots}/ /tables/*/switch/
    """,
}

API = {
    ANYONE: "GET seeks/ matches/*/similar/ players/*/habits/",
    ACCOUNTS: "POST seeks/ seeks/*/accept/",
    SEATED: """
        GET,PATCH,DELETE seeks/*/
        POST seeks/*/bots/
    """,
}


def furnish(world):
    club = world.club if world.private else None
    world.seek = make_seek(world.people[PLAYER], game="pollinators", seats=3, club=club)


def named(world, route, method):
    return {"seeks": world.seek.public_id}


def secrets(world):
    return [world.seek.public_id]
