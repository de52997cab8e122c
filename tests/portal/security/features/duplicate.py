from portal.competitions.services import entries, setup
from tests.portal.competitions.duplicates import attempt, close_now, finish
from tests.portal.security import rules

PAGES = {
    rules.ANYONE: "GET /competitions/*/deals/ /competitions/*/deals/*/",
    rules.ACCOUNTS: "POST /competitions/*/play/",
    rules.ORGANISERS: """
        GET,POST /competitions/*/organise/{close-deal,void-attempt,restore-attempt}/
    """,
}
API = {
    rules.ANYONE: "GET competitions/*/deals/ competitions/*/deals/*/{results,parting}/",
    rules.SEATED: "POST competitions/*/play/",
    rules.ORGANISERS: "POST competitions/*/{close-deal,void-attempt,restore-attempt}/",
}


def furnish(world):
    """A season whose first deal has closed with two games, and whose second is open."""
    settings = {"kind": "duplicate", "game": "rosalie", "name": f"{world.word} Deals"}
    world.season = season = setup.create_competition(world.club, world.organiser, **settings)
    entries.enter(season, world.people[rules.PLAYER])
    setup.start_now(season, world.organiser)
    attempt(season, world.people[rules.PLAYER], 120)
    finish(season.deals.get().par, 200)
    close_now(season, world.organiser)


def named(world, route, method):
    is_ours = any(word in route for word in ("/deals/", "/play/", "-deal/", "-attempt/"))
    return {"competitions": world.season.public_id, "deals": 1} if is_ours else {}
