from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from portal.matches.consumers import MatchConsumer, NoSuchSocket

_routes: list[Any] = [
    path("ws/matches/<slug:public_id>/", MatchConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
