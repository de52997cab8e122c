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
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec.structs import FieldInfo

V = TypeVar("V")

ORIGINS = ("printed", "inferred", "house")
NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
ALWAYS_HASHED = msgspec.Meta(description="Counts towards the edition's id even at its default.")
"""Annotates the optional fields that ids already in use depend on. Never put it on a new field."""


class EditionError(ValueError):
    """An edition cannot be used. Each of `faults` reads "key: cause"."""

    def __init__(self, *faults: str) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults
        """One message for each validation error."""


@dataclass(frozen=True, slots=True, eq=False)
class Edition(Generic[V]):
    """One set of a game's card and board values, read from a TOML file."""

    id: str
    """The name and a hash of the values, so that retuning makes a new edition."""
    name: str
    """The name by which players choose it."""
    text: str
    """The file as it was written."""
    values: V
    """The decoded values, of the type `Game.edition_shape`."""
    origins: Mapping[str, str]
    """The file's `[origins]` table. Use `origin` to look a value up."""

    def origin(self, path: str) -> str | None:
        """Return where the value at a dotted path comes from: one of `ORIGINS`."""
        return _origin(self.origins, path)


def read_edition(text: str, shape: type[V], check: Callable[[V], Iterable[str]]) -> Edition[V]:
    """Decode and check a new edition. `check` yields the faults that types cannot express."""
    name, origins, data = _parse(text)
    if data and data.keys().isdisjoint(field.encode_name for field in _fields(shape)):
        raise EditionError("file: it has none of this game's tables. Is it for another game?")
    faults = list(_origin_faults(origins, data))
    if not isinstance(name, str) or not NAME.fullmatch(name):
        faults.append("name: needs 1 to 40 small letters, digits or hyphens")
    values = _convert(data, shape, faults)
    faults += check(values)
    if faults:
        raise EditionError(*faults)
    return Edition(_id(name, values), name, text, values, origins)


def open_edition(text: str, shape: type[V], id: str | None = None) -> Edition[V]:
    """Decode an edition that was checked when it was stored. Today's checks may be stricter."""
    name, origins, data = _parse(text)
    values = _convert(data, shape, [])
    return Edition(id or _id(name, values), name, text, values, origins)


def _parse(text: str) -> tuple[Any, Any, dict[str, Any]]:
    """A file's name, its origins and the game's own tables."""
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise EditionError(f"file: not valid TOML ({error})") from None
    return data.pop("name", None), data.pop("origins", None), data


def _convert(data: dict[str, Any], shape: type[V], other_faults: list[str]) -> V:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        raise EditionError(*other_faults, *_shape_faults(data, shape, [])) from None


def _id(name: str, values: object) -> str:
    # Keys stay in file order: the order of cards decides what a seed deals.
    digest = hashlib.sha256(json.dumps(_hashed(values)).encode()).hexdigest()
    return f"{name}-{digest[:10]}"


def _hashed(value: Any) -> Any:
    """The values as JSON data, less the fields at their defaults, so a new field changes no id."""
    if isinstance(value, msgspec.Struct):
        return {
            field.encode_name: _hashed(getattr(value, field.name))
            for field in _fields(type(value))
            if getattr(value, field.name) != _default(field)
            or ALWAYS_HASHED in get_args(field.type)
        }
    if isinstance(value, dict):
        return {key: _hashed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_hashed(item) for item in value]
    return msgspec.to_builtins(value)


def _default(field: FieldInfo) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


_fields: Callable[[Any], tuple[FieldInfo, ...]] = cache(msgspec.structs.fields)


def _shape_faults(data: Any, shape: Any, path: list[str]) -> list[str]:
    """msgspec stops at the first fault, so each part that fails is looked into."""
    try:
        msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `")
    else:
        return []
    while get_origin(shape) is Annotated:
        shape = get_args(shape)[0]
    faults, kind, inner = [], get_origin(shape), get_args(shape)
    parts: dict[Any, Any] = {}
    if isinstance(data, dict) and isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        fields = {field.encode_name: field for field in _fields(shape)}
        parts = {key: field.type for key, field in fields.items() if key in data}
        for key in [*fields, *data]:
            if key not in data and fields[key].required:
                faults.append(f"{'.'.join([*path, key])}: is missing")
            elif key not in fields and shape.__struct_config__.forbid_unknown_fields:
                faults.append(f"{'.'.join([*path, key])}: is not one of {', '.join(fields)}")
    elif isinstance(data, dict) and kind is dict:
        parts = dict.fromkeys(data, inner[1])
    elif isinstance(data, list) and (kind is list or (kind is tuple and inner[-1] is ...)):
        parts = dict.fromkeys(range(len(data)), inner[0])
    elif kind is Literal:
        cause = f"must be one of {', '.join(map(str, inner))}, not {data!r}"
    for key, part in parts.items():
        faults += _shape_faults(data[key], part, [*path, str(key)])
    whole = ".".join([*path, *re.findall(r"[\w-]+", where.partition("$")[2])])
    return faults or [f"{whole or 'file'}: {cause}"]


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
