"""What a move costs and gains, found by comparing an estate before and after it."""

from collections.abc import Sequence
from functools import lru_cache

from games.rosalie.table import Estate
from games.rosalie.terms import GOODS, LOAN
from games.rosalie.words.names import amounts, listed


def holdings(estate: Estate) -> dict[str, int]:
    """What an estate has, with loans left out so that they can be told apart."""
    return {
        "loans": estate.loans,
        "gardener": estate.gardeners,
        "coins": estate.coins - LOAN * estate.loans,
        **{good: estate.stock[good] for good in GOODS},
        "charm": estate.charm,
        "award": estate.award,
        "robot": estate.robots,
        "debt": estate.debt - estate.loans,
        "interest": estate.interest,
    }


def change(before: dict[str, int], after: dict[str, int]) -> Sequence[tuple[str, str]]:
    """Pairs of a verb and its object, such as ("pay", "6 Coins")."""
    return _in_words(tuple([(what, after[what] - count) for what, count in before.items()]))


@lru_cache(maxsize=512)
def _in_words(differences: tuple[tuple[str, int], ...]) -> Sequence[tuple[str, str]]:
    moved = dict(differences)
    loans = moved.pop("loans")
    staff = -moved.pop("gardener")
    repaid = {what: -moved.pop(what) for what in ("debt", "interest") if moved[what] < 0}
    lost = {what: -moved.pop(what) for what in ("charm", "vp") if moved.get(what, 0) < 0}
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
