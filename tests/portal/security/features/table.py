from portal.matches.services.notes import write_note
from tests.portal.security.rules import ACCOUNTS, SEATED

API = {
    ACCOUNTS: "GET me/notes/",
    SEATED: """
        POST matches/*/{rehearsal,nudge,time}/
        PUT,DELETE matches/*/plan/
        GET,PUT,DELETE matches/*/note/
    """,
}
NOTE = "Save the pink tiles for the wedding"


def furnish(world):
    write_note(world.running, world.running.seats.get(player__name="player").player, NOTE)


def body(world, route):
    if route.endswith(("/rehearsal/", "/plan/")):
        return {"moves": ["end"]}
    return {"seat": 1} if route.endswith(("/nudge/", "/time/")) else {}


def secrets(world):
    return [NOTE]
