from tests.portal.security.rules import ANYONE

PAGES = {
    ANYONE: """
        GET /games/*/table/ /games/*/turn/ /games/*/advice/*/
        GET /tables/*/guidance/ /records/*/standing/
        POST /games/*/learn/
    """,
}
API = {ANYONE: "GET records/*/points/"}


def named(world, route, method):
    return {"advice": "ringo"}
