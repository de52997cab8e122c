"""The log's line for a move."""

from engine import Event, Move
from games.rosalie.rules.steps import play
from games.rosalie.secrecy import SEALED_MOVES
from games.rosalie.table import Estate, Table
from games.rosalie.words.changes import as_news, change, holdings
from games.rosalie.words.labels import label

UNEVENTFUL = frozenset({"end", "done", "skip"})
PLANNING = frozenset(
    {"plan-suggested", "add", "remove", "robot", "recall", "light", "unlight", "give-up", "spare"}
)
TOLD_BY_THE_RULES = frozenset({"row", "grow"})
SELF_EXPLAINING = frozenset({"swap", "trade", "take", "keep", "repay"})


def play_and_tell(table: Table, estate: Estate, move: Move) -> None:
    """Play a move, and log it ahead of whatever it set off."""
    assert table.log is not None
    said, before, place = label(table, estate, move), holdings(estate), len(table.log)
    play(table, estate, move)
    parts = change(before, holdings(estate))
    news = as_news([(verb, what) for verb, what in parts if f" {what} " not in f"{said.text} "])
    if move.kind in PLANNING | TOLD_BY_THE_RULES or (move.kind in UNEVENTFUL and not news):
        return
    text = f"{table.who(estate.seat)} {_third_person(said.text)}"
    if news and move.kind == "pay":  # A Contract's last tile also brings its reward.
        text = f"{table.who(estate.seat)} {as_news(parts)}"
    elif news and move.kind == "income":
        text += f" and, counting wages and other income, {as_news(parts)}"
    elif news and move.kind not in SELF_EXPLAINING:
        text += f": {news}"
    table.log.insert(place, Event(f"{text}.", estate.seat if move.kind in SEALED_MOVES else None))


def _third_person(command: str) -> str:
    first, space, rest = command.partition(" ")
    verb = first.lower().rstrip(",")
    if verb.endswith(("s", "ch", "sh")):
        told = f"{verb}es"
    else:
        told = "copies" if verb == "copy" else f"{verb}s"
    return told + first[len(verb) :] + space + rest.replace("your ", "their ")
