"""The WebSocket routes. To reverse one, pass this module as the `urlconf`."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from portal.matches.realtime.consumers import MatchConsumer, NoSuchSocket

_match_socket: Any = MatchConsumer.as_asgi()
_no_such_socket: Any = NoSuchSocket.as_asgi()

urlpatterns: list[Any] = [
    path("ws/matches/<slug:public_id>/", _match_socket, name="match_socket"),
    re_path("", _no_such_socket),
]
sockets = URLRouter(urlpatterns)
