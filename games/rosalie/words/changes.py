"""What a move costs and gains, found by comparing an estate before and after it."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter, sub

from games.rosalie.table import Estate
from games.rosalie.terms import GOODS, LOAN
from games.rosalie.words.names import amounts, listed

HELD = ("loans", "gardener", "coins", *GOODS, "charm", "award", "robot", "debt", "interest", "vp")
_goods = itemgetter(*GOODS)


def holdings(estate: Estate, *, with_vp: bool = False) -> tuple[int, ...]:
    """How much an estate has of each of `HELD`. Loans are left out of its Coins and Debt."""
    return (
        estate.loans,
        estate.gardeners,
        estate.coins - LOAN * estate.loans,
        *_goods(estate.stock),
        estate.charm,
        estate.award,
        estate.robots,
        estate.debt - estate.loans,
        estate.interest,
        estate.vp if with_vp else 0,
    )


def change(before: tuple[int, ...], after: tuple[int, ...]) -> Sequence[tuple[str, str]]:
    """Pairs of a verb and its object, such as ("pay", "6 Coins")."""
    return _in_words(tuple(map(sub, after, before)))


@lru_cache(maxsize=512)
def _in_words(differences: tuple[int, ...]) -> Sequence[tuple[str, str]]:
    moved = dict(zip(HELD, differences, strict=True))
    loans = moved.pop("loans")
    staff = -moved.pop("gardener")
    repaid = {what: -moved.pop(what) for what in ("debt", "interest") if moved[what] < 0}
    lost = {what: -moved.pop(what) for what in ("charm", "vp") if moved[what] < 0}
    parts = [
        ("use", amounts({"gardener": staff})),
        ("borrow", f"{LOAN * loans} Coins for {loans} Debt" if loans else ""),
        ("pay", amounts({what: -count for what, count in moved.items() if count < 0})),
        ("lose", amounts(lost)),
        ("repay", amounts(repaid)),
        ("gain", amounts({what: count for what, count in moved.items() if count > 0})),
    ]
    return [(verb, what) for verb, what in parts if what]


def as_offer(parts: Sequence[tuple[str, str]]) -> str:
    return " ".join(f"{verb.title()} {what}." for verb, what in parts)


def as_news(parts: Sequence[tuple[str, str]]) -> str:
    return listed([f"{verb}s {what}" for verb, what in parts])
