"""Phrases shared by the catalogue, the guide and the log."""

from collections.abc import Iterable

from games.pollinators.cards import Cards


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def named(cards: Cards, pile: Iterable[str]) -> str:
    return listed(cards.names[card] for card in pile)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def who(seat: int) -> str:
    """The mark that a table replaces with the seat's name."""
    return f"{{{seat}}}"


def action_text(cards: Cards, card: str) -> str:
    if card in cards.weather:
        colours = listed(cards.weather[card], "or")
        return f"A rival with a turn to come discards one {colours} annual of your choice."
    extra = counted(cards.fertilizer_points, "more point")
    return {
        "fertilizer": f"{extra} to plant, on this turn of yours or your next.",
        "compost": "Take a flower from the discard pile, or draw a card.",
        "pesticides": "A rival cannot attract a pollinator, on this turn of theirs or their next.",
        "restoration": "Clear Pesticides from your garden, and plant one annual free.",
    }[card]
