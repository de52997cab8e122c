"""Names rounds and seats, also in the engine's sentences, where ``{2}`` stands for seat 2."""

import re
from collections.abc import Iterable, Sequence

from engine import JSON

SENTENCES = ("played_text", "best_text", "reason")


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Set-up"


def seat_names(players: Iterable[object]) -> list[str]:
    """A name for each seat, numbered where one bot sits in several."""
    labels = [str(player) for player in players]
    return [
        f"{label} {labels[: seat + 1].count(label)}" if labels.count(label) > 1 else label
        for seat, label in enumerate(labels)
    ]


def with_names(text: str, names: Sequence[str]) -> str:
    return re.sub(r"\{(\d+)\}", lambda found: names[int(found[1])], text)


def worded(decision: JSON, names: Sequence[str]) -> JSON:
    """A stored decision, with names in its sentences."""
    return decision | {key: with_names(decision[key], names) for key in SENTENCES}
