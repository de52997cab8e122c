from tests.portal.security.rules import ACCOUNTS, ANYONE

PAGES = {
    ANYONE: "GET /manifest.webmanifest /service-worker.js /offline/",
    ACCOUNTS: """
        GET,POST /settings/notifications/
        POST /settings/devices/*/{remove,test}/
    """,
}

API = {
    ACCOUNTS: """
        GET,PATCH,DELETE me/notifications/
        GET,POST me/push/
        GET me/push/key/
        DELETE me/push/*/
    """,
}


def named(world, route, method):
    """An account acts only on its own subscriptions, so any id will do."""
    return {"devices": "gone", "push": "gone"}
