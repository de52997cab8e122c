"""Messages that are stored as a template's name and values, and rendered when they are read.

Notices and competitions' logs use this to show current names and the reader's time zone.

A template is a format string. How a value is rendered depends on its type:

    a Player          by their present name, also after a merge or a deleted account
    a datetime        in the reader's time zone
    an int            plain, or `{place:ordinal}` for "2nd", or `{n:game/games}` for "3 games"
    a list or tuple   its items, separated by commas
    a Phrase          another wording with its own values, made by calling that wording
    anything else     as `str()` gave it when it was stored, and never as a template
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from string import Formatter
from typing import Any, ClassVar, Protocol

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from portal.accounts.models import Player

UNKNOWN = "This message can no longer be shown."
NOBODY = "Someone"


@dataclass(frozen=True)
class Phrase:
    """A wording's name and its values as JSON data, ready to be stored."""

    kind: str
    values: dict[str, Any]


class Wording:
    """A named message template. Rows store the name, so keep it when you change the text."""

    registry: ClassVar[dict[str, "Wording"]] = {}

    def __init__(self, name: str, template: str) -> None:
        if name in self.registry:
            raise ValueError(f"Two wordings are named {name}.")
        self.name, self.template = name, template
        self.fields = {field for _, field, _, _ in Formatter().parse(template) if field}
        self.registry[name] = self

    def __call__(self, **values: object) -> Phrase:
        """Bind values to the template. `{actor}` needs none: it is a column of the stored row."""
        if missing := self.fields - {"actor", *values}:
            raise TypeError(f"{self.name} needs a value for {', '.join(sorted(missing))}.")
        return Phrase(self.name, {name: _encode(value) for name, value in values.items()})


class StoredSentence(Protocol):
    """The fields of `models.WordedModel` that rendering needs."""

    kind: str
    values: Any
    text: str

    @property
    def actor_id(self) -> int | None: ...


def render_sentences(rows: Iterable[StoredSentence], zone: tzinfo | None = None) -> list[str]:
    """Render each row, with times in `zone` or else the current zone. Players are read in bulk."""
    rows = list(rows)
    ids = {pk for row in rows for pk in _player_ids(row.values)}
    ids |= {row.actor_id for row in rows if row.actor_id}
    renderer = _Renderer(Player.objects.by_any_id(ids), zone or timezone.get_current_timezone())
    return [renderer.sentence(row) for row in rows]


def render_phrase(phrase: Phrase, zone: tzinfo | None = None) -> str:
    """Render a phrase that is not stored in a row, such as one for a webhook."""
    players = Player.objects.by_any_id(set(_player_ids(phrase.values)))
    return _Renderer(players, zone or timezone.get_current_timezone()).fill(
        phrase.kind, phrase.values, None
    )


def _encode(value: object) -> Any:
    """Convert a template's value to the JSON that is stored."""
    match value:
        case Player():
            return {"player": value.pk}
        case datetime():
            return {"time": value.isoformat()}
        case Phrase():
            return {"kind": value.kind, "values": value.values}
        case list() | tuple():
            return [_encode(item) for item in value]
        case int():
            return value
        case _:
            return str(value)


def _player_ids(data: Any) -> Iterator[int]:
    """Yield the id of every player in a dict or list of encoded values, at any depth."""
    for value in data.values() if isinstance(data, dict) else data:
        match value:
            case {"player": pk}:
                yield pk
            case {"values": nested} | ([*_] as nested):
                yield from _player_ids(nested)


@dataclass(frozen=True)
class _Renderer:
    players: Mapping[int, Player]
    zone: tzinfo

    def sentence(self, row: StoredSentence) -> str:
        try:
            return self.fill(row.kind, row.values, row.actor_id) if row.kind else row.text
        except KeyError:  # StoredSentence by another version, whose kinds or values were different.
            return UNKNOWN

    def fill(self, kind: str, values: Mapping[str, Any], actor: int | None) -> str:
        values = {"actor": {"player": actor}, **values}
        return "".join(
            literal + (self.show(values[field], spec or "", actor) if field else "")
            for literal, field, spec, _ in Formatter().parse(Wording.registry[kind].template)
        )

    def show(self, value: Any, spec: str, actor: int | None) -> str:
        match value:
            case {"player": pk}:
                return str(self.players.get(pk, NOBODY))
            case {"time": moment}:
                return f"{datetime.fromisoformat(moment).astimezone(self.zone):%a %d %b, %H:%M %Z}"
            case {"kind": kind, "values": values}:
                return self.fill(kind, values, actor)
            case list():
                return ", ".join(self.show(item, spec, actor) for item in value)
            case int() if spec == "ordinal":
                return str(ordinal(value))
            case int() if "/" in spec:
                one, _, many = spec.partition("/")
                return f"{value} {one if value == 1 else many}"
            case _:
                return str(value)
