"""Tunes the web server for a low delay on moves."""

import gc
import sys
from importlib import import_module
from typing import Any

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from portal.core.tasks.enqueue import preload_celery


class CompressedWebSocketProtocol(WebSocketsSansIOProtocol):
    """Compresses with a window that holds the whole last message, which the next mostly repeats.

    Messages are smaller and quicker to compress than with uvicorn's 4 KB window. Each socket takes
    110 KB more memory, which becomes resident over its first five messages.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quick = {"level": 1, "memLevel": 5}
        deflate = ServerPerMessageDeflateFactory(client_max_window_bits=12, compress_settings=quick)
        self.conn.available_extensions = [deflate]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.extensions = []  # Free the buffers now, as `conn` is in a reference cycle.


def prevent_pauses() -> None:
    """Avoid lazy imports, garbage collections and GIL waits, which would stall every socket."""
    import_module(settings.ROOT_URLCONF)
    preload_celery()
    gc.freeze()
    # Moves leave no cyclic garbage, and a collection visits every socket's objects, so make few.
    gc.set_threshold(50_000, 1, 1)
    # A move reacquires the GIL dozens of times, and would wait 5 ms each time behind a busy page.
    sys.setswitchinterval(0.0005)
