"""How much one client may ask for. docs/security.md states each limit."""

import hashlib
import ipaddress
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches

from portal.refusals import TooSoon

MINUTE, HOUR, DAY = 60, 3600, 86400

LOCAL_EASE = 25
"""Outside production, a program on the server's own machine may ask for so many times more."""

_client: ContextVar[str | None] = ContextVar("client", default=None)


@dataclass(frozen=True, slots=True)
class Limit:
    """So many in each period. Commands and workers have no client, and meet no limit."""

    what: str
    count: int
    seconds: int
    eased: bool = True
    cache: str = "default"

    def spend(self, who: object = None, amount: int = 1) -> None:
        """Count against someone, by default the client's address, or raise TooSoon."""
        if not amount or _client.get() is None:
            return
        store, key = caches[self.cache], self._key(who)
        try:
            spent = store.incr(key, amount)
        except ValueError:
            spent = amount if store.add(key, amount, self.seconds) else store.get(key, 0) + amount
        if spent > self.allowance:
            raise self.refusal()

    def check(self, who: object = None) -> None:
        """Raise TooSoon if nothing is left, and count nothing."""
        if caches[self.cache].get(self._key(who), 0) >= self.allowance:
            raise self.refusal()

    @property
    def allowance(self) -> float:
        client = _client.get()
        if client is None:
            return math.inf
        is_local = client == "localhost" and not settings.PRODUCTION
        return self.count * (LOCAL_EASE if self.eased and is_local else 1)

    def refusal(self) -> TooSoon:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        return TooSoon(f"That is too many {self.what}. Try again in {_span(wait)}.", wait)

    def _key(self, who: object) -> str:
        name = f"{self.what}/{_client.get() if who is None else who}"
        digest = hashlib.blake2s(name.encode(errors="replace"), digest_size=12).hexdigest()
        return f"limit.{digest}.{time.time() // self.seconds:.0f}"


# The busiest are counted in each process's memory, which saves every move a trip to Redis.
REQUESTS = Limit("requests", 6000, MINUTE, cache="local")
MOVES = Limit("moves", 1200, MINUTE, cache="local")
FRAMES = Limit("messages on one socket", 1500, MINUTE, cache="local")
LOGINS = Limit("sign-ins", 300, 10 * MINUTE)
WRONG_PASSWORDS = Limit("wrong passwords", 10, 5 * MINUTE, eased=False)
WRONG_PASSWORDS_ANYWHERE = Limit("wrong passwords for one account", 200, HOUR, eased=False)
SIGN_UPS = Limit("sign-ups", 120, HOUR)
VISITORS_GAMES = Limit("games without an account", 120, HOUR)
TABLES = Limit("new tables", 300, HOUR)
SEARCHING_BOTS = Limit("seats for the stronger bots", 120, HOUR)
BOTS_TABLES = Limit("tables of bots alone at once", 10, MINUTE)
FOUNDINGS = Limit("new clubs and competitions", 40, DAY)
CHAT = Limit("lines of chat", 60, MINUTE, eased=False)
INVITATION_EMAILS = Limit("invitations by email", 200, DAY, eased=False)


@contextmanager
def serving(address: str) -> Iterator[None]:
    """Count what is done within against the client at this address."""
    token = _client.set(_network_of(address))
    try:
        yield
    finally:
        _client.reset(token)


def present_client() -> str | None:
    return _client.get()


def _network_of(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose addresses from."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return address
    ip = getattr(ip, "ipv4_mapped", None) or ip
    if ip.is_loopback:
        return "localhost"
    return str(ip if ip.version == 4 else ipaddress.IPv6Network((int(ip), 64), strict=False))


def _span(seconds: int) -> str:
    if seconds > 2 * HOUR:
        return f"{math.ceil(seconds / HOUR)} hours"
    return f"{math.ceil(seconds / MINUTE)} minutes" if seconds > MINUTE else "a minute"
