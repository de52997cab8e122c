"""The coach, reviews, retries and puzzles."""

from portal.matches.services import moderation
from tests.portal.playing import reread, start
from tests.portal.review.reviewing import puzzle_in
from tests.portal.security.rules import ACCOUNTS, ANYONE, PLAYER, SEATED

PAGES = {
    ANYONE: "GET /records/*/review/ /puzzles/",
    ACCOUNTS: "POST /records/*/review/ /records/*/retry/",
    SEATED: """
        GET /puzzles/*/
        POST /puzzles/*/remove/
    """,
}
API = {
    ANYONE: "GET records/*/review/ players/*/points-lost/",
    ACCOUNTS: """
        GET puzzles/ me/reviews/
        POST records/*/review/ records/*/retry/
    """,
    SEATED: """
        GET matches/*/{hint,warning,danger}/
        GET,PUT,DELETE puzzles/*/
        POST puzzles/*/answer/
    """,
}


def furnish(world):
    """The coach's table is over, so that its player gets a 409 and nothing is worked out."""
    world.coached = start(world.people[PLAYER], "bot:easy", private=world.private)
    moderation.end_by_ruling(world.coached.pk, [1, 2])
    world.puzzle = puzzle_in(reread(world.coached).match.record)


def named(world, route, method):
    is_coach = route.endswith(("/hint/", "/warning/", "/danger/"))
    table = {"matches": world.coached.public_id} if is_coach else {}
    return table | {"puzzles": world.puzzle.public_id}


def body(world, route):
    return {"seat": 0, "at": 0} if route.endswith("/retry/") else {}


def secrets(world):
    return [world.coached.public_id, world.puzzle.public_id]
