"""Shuffles drawn from a secret seed.

Each shuffle is a keyed hash of the deck's name and how often that deck has been shuffled. So it
is the same on every Python version, cards already seen say nothing of the rest, and everyone who
shares a seed gets the same first order of each deck, whatever they play.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 16
SEED_LIMIT = 1 << 8 * SEED_BYTES


def new_seed() -> int:
    return secrets.randbelow(SEED_LIMIT)


def seed_hash(seed: int) -> str:
    """The commitment shown before a game: SHA-256 of the seed's 16 big-endian bytes."""
    return hashlib.sha256(seed.to_bytes(SEED_BYTES, "big")).hexdigest()


def derive_seed(seed: int, purpose: str) -> int:
    """A further seed, which tells nothing of `seed`."""
    return _stream(seed, purpose, SEED_BYTES)


def shuffled(items: Iterable[T], seed: int, deck: str, number: int = 0) -> list[T]:
    """The items in the order that `seed` gives to shuffle `number` of `deck`."""
    order = list(items)
    # Fisher-Yates on one large number, with enough spare bits to leave no measurable bias.
    size = (len(order) * len(order).bit_length()) // 8 + SEED_BYTES
    entropy = _stream(seed, f"{deck}/{number}", size)
    for last in range(len(order) - 1, 0, -1):
        entropy, other = divmod(entropy, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def _stream(seed: int, purpose: str, size: int) -> int:
    key = seed.to_bytes(SEED_BYTES, "big")
    return int.from_bytes(hashlib.shake_256(key + purpose.encode()).digest(size), "big")
