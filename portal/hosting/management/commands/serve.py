import ipaddress
import logging
import os
import socket
import sys
from pathlib import Path
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from portal.core.commands import SiteCommand
from portal.core.connections import check_redis
from portal.core.postgresql import WEB_TIMEOUT, TimedConnection
from portal.core.request_limits import MAX_SOCKET_MESSAGE
from portal.hosting.services.in_use import serving
from portal.hosting.services.tuning import CompressedWebSocketProtocol, prevent_pauses
from portal.hosting.services.workers import start_workers
from portal.hosting.signals import site_starting

logger = logging.getLogger(__name__)


class Command(SiteCommand):
    help = "Migrate the database, then serve the site. Without REDIS_URL the workers run inside."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
        parser.add_argument("--port", default=8000, type=int)

    @serving()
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
            ws=CompressedWebSocketProtocol,
            ws_max_size=MAX_SOCKET_MESSAGE,
            timeout_graceful_shutdown=3,
        )
        config.load()
        site_starting.send(Command)
        if settings.EMBEDDED:
            start_workers()
        else:
            TimedConnection.timeout = WEB_TIMEOUT
        if settings.PRODUCTION:
            logger.info("Serving %s/ at %s/", settings.SITE_URL, addresses[0])
        else:
            self.print_welcome(addresses, shared=not ipaddress.ip_address(host).is_loopback)
        connection.close()
        prevent_pauses()
        uvicorn.Server(config).run([listener])

    def print_welcome(self, addresses: list[str], shared: bool) -> None:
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


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or raise CommandError with the reason."""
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
