"""Reports and sanctions. The player has reported a line of chat, and its author has been warned."""

from portal.matches.services import chat
from portal.moderation.services import reports, sanctions
from tests.portal.security.rules import ACCOUNTS, PLAYER, SEATED, STAFF, STAFF_ONLY, SUSPENDED

PAGES = {
    ACCOUNTS: """
        GET /reports/
        GET,POST /reports/new/
    """,
    SEATED: "POST /reports/*/withdraw/",
    STAFF_ONLY: """
        GET /staff/reports/ /staff/sanctions/
        GET,POST /staff/reports/*/ /staff/players/*/
        POST /staff/reports/*/close/ /staff/sanctions/*/lift/
    """,
}

API = {
    ACCOUNTS: """
        GET,POST reports/
        GET me/sanctions/
    """,
    SEATED: "PATCH,DELETE reports/*/",
    STAFF_ONLY: """
        GET staff/reports/ staff/reports/*/evidence/
        GET,POST staff/sanctions/
        POST staff/reports/*/close/ staff/sanctions/*/lift/
    """,
}


def furnish(world):
    author, match = world.people[SUSPENDED], world.running
    line = chat.say(match, author, f"{world.word} insult")
    draft = reports.draft_report(world.people[PLAYER], match=match.public_id, line=line.public_id)
    world.complaint = reports.file_report(draft, category="abuse", text=f"{world.word} complaint")
    world.sanction = sanctions.impose(
        world.people[STAFF], author, kind="warning", reason=world.word
    )


def named(world, route, method):
    return {"reports": world.complaint.public_id, "sanctions": world.sanction.public_id}


def secrets(world):
    return [world.complaint.public_id]
