"""Every rate limit of the site. To add one:

1. Declare it in the list below: `REPORTS = RateLimit("reports", 20, DAY)`.
2. In the service, before it changes anything, call `ratelimit.REPORTS.spend(player.pk)`. Past the
   limit that raises `TooSoon`, which pages, the API and sockets all know how to answer.
3. Add its row to the table in docs/security.md, which a test compares with this list.
"""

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

from portal.core.exceptions import TooSoon

MINUTE, HOUR, DAY = 60, 3600, 86400

LOCALHOST_FACTOR = 25
"""Outside production, limits are this many times higher for clients on the server's machine."""

_client: ContextVar[str | None] = ContextVar("client", default=None)


@dataclass(frozen=True, slots=True)
class RateLimit:
    """A fixed-window rate limit: `count` uses in each window of `seconds`, counted in the cache.

    It applies only within `for_client`, so commands and tasks are never limited.
    """

    what: str
    """Completes the error message "That is too many ...". It must be unique."""
    count: int
    seconds: int
    eased: bool = True
    """Whether LOCALHOST_FACTOR applies."""

    def spend(self, who: object = None, amount: int = 1) -> None:
        """Count uses by `who`, by default the client's address. Raise TooSoon past the limit."""
        if (
            amount
            and _client.get() is not None
            and self._add(_subject(who), amount) > self.allowance
        ):
            raise self.refusal()

    def check(self, who: object = None) -> None:
        """Raise TooSoon if the limit is used up, without counting a use."""
        if self._spent(_subject(who)) >= self.allowance:
            raise self.refusal()

    @property
    def allowance(self) -> float:
        """The number of uses in a window that the current client is allowed."""
        client = _client.get()
        if client is None:
            return math.inf
        is_local = client == "localhost" and not settings.PRODUCTION
        return self.count * (LOCALHOST_FACTOR if self.eased and is_local else 1)

    def refusal(self) -> TooSoon:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        return TooSoon(f"That is too many {self.what}. Try again in {_format_wait(wait)}.", wait)

    @property
    def _window(self) -> int:
        return int(time.time() // self.seconds)

    def _spent(self, subject: str) -> int:
        return int(cache.get(self._key(subject), 0))

    def _add(self, subject: str, amount: int) -> int:
        """Add to the count of this window, and return its new total."""
        key = self._key(subject)
        try:
            return cache.incr(key, amount)
        except ValueError:
            return amount if cache.add(key, amount, self.seconds) else self._spent(subject) + amount

    def _key(self, subject: str) -> str:
        name = f"{self.what}/{subject}".encode(errors="replace")
        return f"limit.{hashlib.blake2s(name, digest_size=12).hexdigest()}.{self._window}"


@dataclass(frozen=True, slots=True)
class PerProcessRateLimit(RateLimit):
    """Counted in each process's memory, which saves the busiest limits a round trip to Redis."""

    _periods: dict[int, Counter[str]] = field(default_factory=dict, init=False, compare=False)
    """The counts by subject, under the number of the current window. Older ones are dropped."""

    def _spent(self, subject: str) -> int:
        return self._counts()[subject]

    def _add(self, subject: str, amount: int) -> int:
        counts = self._counts()
        counts[subject] += amount
        return counts[subject]

    def _counts(self) -> Counter[str]:
        window = self._window
        if (counts := self._periods.get(window)) is None:
            self._periods.clear()
            counts = self._periods[window] = Counter()
        return counts


# The limits

REQUESTS = PerProcessRateLimit("requests", 6000, MINUTE)
MOVES = PerProcessRateLimit("moves", 1200, MINUTE)
FRAMES = PerProcessRateLimit("messages on one socket", 1500, MINUTE)
LOGINS = RateLimit("sign-ins", 300, 10 * MINUTE)
WRONG_PASSWORDS = RateLimit("wrong passwords", 10, 5 * MINUTE, eased=False)
WRONG_PASSWORDS_ANYWHERE = RateLimit("wrong passwords for one account", 200, HOUR, eased=False)
SIGN_UPS = RateLimit("sign-ups", 120, HOUR)
VISITORS_GAMES = RateLimit("games without an account", 120, HOUR)
TABLES = RateLimit("new tables", 300, HOUR)
SEEKS = RateLimit("requests for a game", 120, HOUR)
SEARCHING_BOTS = RateLimit("seats for the stronger bots", 120, HOUR)
# A cap on running tables, not a rate: `seating_checks` compares their number with its allowance.
BOTS_TABLES = RateLimit("tables of bots alone at once", 10, MINUTE)
CARDBOARD_GAMES = RateLimit("cardboard games", 120, HOUR)
CLUB_NEWS = RateLimit("announcements and changes to club nights", 100, DAY)
FOUNDINGS = RateLimit("new clubs and competitions", 40, DAY)
COACHING = RateLimit("questions to the coach", 120, MINUTE)
REVIEWS = RateLimit("reviews", 30, HOUR)
PUZZLE_ANSWERS = RateLimit("answers to puzzles", 30, MINUTE)
CHAT = RateLimit("lines of chat", 60, MINUTE, eased=False)
REPORTS = RateLimit("reports", 20, DAY, eased=False)
INVITATION_EMAILS = RateLimit("invitations by email", 200, DAY, eased=False)


@contextmanager
def for_client(address: str) -> Iterator[None]:
    """Apply rate limits within the block, for the client at this IP address."""
    token = _client.set(_network_of(address))
    try:
        yield
    finally:
        _client.reset(token)


def current_client() -> str | None:
    return _client.get()


def _subject(who: object) -> str:
    return str(_client.get() if who is None else who)


def _network_of(address: str) -> str:
    """The key under which an address is counted. One IPv6 customer controls a whole /64."""
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return address
    ip = getattr(ip, "ipv4_mapped", None) or ip
    if ip.is_loopback:
        return "localhost"
    return str(ip if ip.version == 4 else ipaddress.IPv6Network((int(ip), 64), strict=False))


def _format_wait(seconds: int) -> str:
    if seconds > 2 * HOUR:
        return f"{math.ceil(seconds / HOUR)} hours"
    return f"{math.ceil(seconds / MINUTE)} minutes" if seconds > MINUTE else "a minute"
