"""How much one client may ask for. docs/security.md states each limit."""

import hashlib
import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.conf import settings
from django.core.cache import cache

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

    def spend(self, who: object = None, amount: int = 1) -> None:
        """Count against someone, by default the client's address, or raise TooSoon."""
        if amount and _client.get() is not None and self._add(_payer(who), amount) > self.allowance:
            raise self.refusal()

    def check(self, who: object = None) -> None:
        """Raise TooSoon if nothing is left, and count nothing."""
        if self._spent(_payer(who)) >= self.allowance:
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

    @property
    def _period(self) -> int:
        return int(time.time() // self.seconds)

    def _spent(self, payer: str) -> int:
        return int(cache.get(self._key(payer), 0))

    def _add(self, payer: str, amount: int) -> int:
        """Gives all that is spent."""
        key = self._key(payer)
        try:
            return cache.incr(key, amount)
        except ValueError:
            return amount if cache.add(key, amount, self.seconds) else self._spent(payer) + amount

    def _key(self, payer: str) -> str:
        name = f"{self.what}/{payer}".encode(errors="replace")
        return f"limit.{hashlib.blake2s(name, digest_size=12).hexdigest()}.{self._period}"


@dataclass(frozen=True, slots=True)
class LocalLimit(Limit):
    """Counted by each process, which saves the busiest limits a trip to Redis."""

    _periods: dict[int, Counter[str]] = field(default_factory=dict, init=False, compare=False)
    """Only the present one."""

    def _spent(self, payer: str) -> int:
        return self._tally()[payer]

    def _add(self, payer: str, amount: int) -> int:
        tally = self._tally()
        tally[payer] += amount
        return tally[payer]

    def _tally(self) -> Counter[str]:
        period = self._period
        if (tally := self._periods.get(period)) is None:
            self._periods.clear()
            tally = self._periods[period] = Counter()
        return tally


REQUESTS = LocalLimit("requests", 6000, MINUTE)
MOVES = LocalLimit("moves", 1200, MINUTE)
FRAMES = LocalLimit("messages on one socket", 1500, MINUTE)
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


def _payer(who: object) -> str:
    return str(_client.get() if who is None else who)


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
