"""Editions: a game's component values, as a TOML file.

Beside the game's own tables, a file has a `name` and an `[origins]` table, which marks every value
as printed, inferred or house. Its keys are dotted paths, in which `*` stands for any one key or
list position; a path covers all that lies under it, and the most exact one decides.
"""

import hashlib
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

V = TypeVar("V")

ORIGINS = ("printed", "inferred", "house")
NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class EditionError(ValueError):
    """An edition cannot be used. Each of `faults` reads "key: cause"."""

    def __init__(self, *faults: str) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults


@dataclass(frozen=True, slots=True, eq=False)
class Edition(Generic[V]):
    id: str
    """The name and a hash of the values, so that retuning makes a new edition."""
    name: str
    text: str
    values: V
    origins: Mapping[str, str]

    def origin(self, path: str) -> str | None:
        """Where the value at a dotted path comes from: one of `ORIGINS`."""
        return _origin(self.origins, path)


def read_edition(text: str, shape: type[V], check: Callable[[V], Iterable[str]]) -> Edition[V]:
    """Decode an edition into `shape`. `check` yields the faults that types cannot express."""
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise EditionError(f"file: not valid TOML ({error})") from None
    name, origins = data.pop("name", None), data.pop("origins", None)
    faults = list(_origin_faults(origins, data))
    if not isinstance(name, str) or not NAME.fullmatch(name):
        faults.append("name: needs 1 to 40 small letters, digits or hyphens")
    try:
        values = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).partition(" - at `$.")
        raise EditionError(*faults, f"{key.rstrip('`') or 'file'}: {cause}") from None
    faults += check(values)
    if faults:
        raise EditionError(*faults)
    # Keys stay in file order: the order of cards decides what a seed deals.
    digest = hashlib.sha256(json.dumps(msgspec.to_builtins(values)).encode()).hexdigest()
    return Edition(f"{name}-{digest[:10]}", name, text, values, origins)


def _origin_faults(origins: Any, data: dict[str, Any]) -> Iterator[str]:
    if not isinstance(origins, dict):
        yield "origins: this table is missing"
        return
    for path, origin in origins.items():
        if origin not in ORIGINS:
            yield f"origins.{path}: must be printed, inferred or house"
    for path in _leaves(data):
        if _origin(origins, path) is None:
            yield f"{path}: has no entry in [origins]"


def _origin(origins: Mapping[str, str], path: str) -> str | None:
    keys = path.split(".")
    best, found = (0, 0), None
    for pattern, origin in origins.items():
        if not pattern.startswith((keys[0], "*")):
            continue
        parts = pattern.split(".")
        exactness = (len(parts), -parts.count("*"))
        covers = all(part in ("*", key) for part, key in zip(parts, keys, strict=False))
        if covers and len(parts) <= len(keys) and exactness > best:
            best, found = exactness, origin
    return found


def _leaves(data: Any, prefix: str = "") -> Iterator[str]:
    """The path of each value. A list of plain values counts as one."""
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        data = dict(enumerate(data))
    if not isinstance(data, dict):
        yield prefix.removesuffix(".")
        return
    for key, value in data.items():
        yield from _leaves(value, f"{prefix}{key}.")
