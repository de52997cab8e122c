import gc
import ipaddress
import logging
import os
import socket
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from portal.hosting.bodies import LARGEST_FRAME
from portal.hosting.commands import SiteCommand
from portal.hosting.embedded import start_workers
from portal.hosting.hints import prepare_to_hint
from portal.hosting.services import check_redis

logger = logging.getLogger(__name__)


class Sockets(WebSocketsSansIOProtocol):
    """Compresses against the whole of the last push, which the next one mostly repeats.

    For 110 KB more a socket, that is four times as fast as uvicorn's way, and half the size.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quick = {"level": 1, "memLevel": 5}
        deflate = ServerPerMessageDeflateFactory(client_max_window_bits=12, compress_settings=quick)
        self.conn.available_extensions = [deflate]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.extensions = []  # It is in a cycle, and would keep their buffers for long.


class Command(SiteCommand):
    help = "Migrate the database, then serve the site. Without REDIS_URL the workers run inside."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        check_redis()
        listener = listen(host, port)
        host, port = listener.getsockname()[:2]
        hosts = reachable_at(host)
        settings.ALLOWED_HOSTS += hosts
        if not settings.PRODUCTION:
            settings.ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
        addresses = [f"http://{each}:{port}" for each in hosts]
        settings.SITE_URL = settings.PUBLIC_URL or addresses[-1]
        config = uvicorn.Config(
            settings.ASGI_APPLICATION.replace(".application", ":application"),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            ws=Sockets,
            ws_max_size=LARGEST_FRAME,
            timeout_graceful_shutdown=3,
        )
        config.load()
        if settings.EMBEDDED:
            start_workers()
        if settings.PRODUCTION:
            logger.info("Serving %s/ at %s/", settings.SITE_URL, addresses[0])
        else:
            self.greet(addresses, shared=not ipaddress.ip_address(host).is_loopback)
        connection.close()
        forestall_pauses()
        uvicorn.Server(config).run([listener])

    def greet(self, addresses: list[str], shared: bool) -> None:
        command = sys.argv[0] if Path(sys.argv[0]).suffix != ".py" else f"python {sys.argv[0]}"
        lines = [f"Rosarium is at {addresses[0]}/ (Ctrl-C stops it)."]
        if connection.vendor == "sqlite":
            lines.append(f"Its data is in {settings.DATA_FOLDER}")
        if not get_user_model().objects.filter(is_staff=True).exists():
            lines.append(f"To make the first staff account: {command} adduser NAME --staff")
        if shared:
            lines += [f"Friends on your network can open {each}/" for each in addresses[1:]]
        else:
            lines.append(f"To let friends on your network in: {command} serve --host 0.0.0.0")
        if not settings.EMBEDDED:
            lines.append("Bots and ratings need: celery -A portal.celery worker --beat")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def forestall_pauses() -> None:
    """Each of these would hold up every socket of the process for a tenth of a second."""
    import_module(settings.ROOT_URLCONF)
    prepare_to_hint()
    gc.freeze()
    # Moves leave no garbage, and a collection visits all that the sockets wait on, so make few.
    gc.set_threshold(50_000, 1, 1)
    # A move gets the interpreter back dozens of times, and each would wait 5 ms on a busy page.
    sys.setswitchinterval(0.0005)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port is a number from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise CommandError(
            f"Cannot listen on {host}:{port} ({reason}). Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reachable_at(host: str) -> list[str]:
    """The addresses at which a server bound to `host` answers, this machine's own first."""
    if not ipaddress.ip_address(host).is_unspecified:
        return [f"[{host}]" if ":" in host else host]
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return ["127.0.0.1", *(ip for ip in found if not ipaddress.ip_address(ip).is_loopback)]
