from typing import Any

from portal.asgi import application as site

from benchmarks.load.bare import BareConsumer  # isort: skip (Django must be set up first.)

bare = BareConsumer.as_asgi()


async def application(scope: Any, receive: Any, send: Any) -> None:
    await (bare if scope["path"].startswith("/ws/bare/") else site)(scope, receive, send)
