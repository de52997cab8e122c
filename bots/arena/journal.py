"""A file of finished games, one JSON value a line, from which a stopped series resumes."""

import json
import os
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

T = TypeVar("T")


class JournalError(ValueError):
    """The file is not a journal of this series. It is left as it was."""


class Journal(Generic[T]):
    """Without a path, it keeps nothing."""

    def __init__(self, path: Path | None, heading: dict[str, Any], entry: type[T]) -> None:
        self.path, self.entry = path, entry
        self.heading = json.dumps(heading).encode() + b"\n"

    def open(self) -> list[T]:
        """The entries so far. A file that is missing or empty is begun."""
        if self.path is None:
            return []
        text = self.path.read_bytes() if self.path.exists() else b""
        if not text:
            self.path.write_bytes(self.heading)
            return []
        if not text.startswith(self.heading):
            raise JournalError(f"{self.path} does not hold games with these bots and settings.")
        *lines, cut_short = text.removeprefix(self.heading).split(b"\n")
        try:
            entries = [msgspec.json.decode(line, type=self.entry) for line in lines]
        except msgspec.DecodeError as error:
            raise JournalError(f"{self.path} is damaged: {error}") from None
        os.truncate(self.path, len(text) - len(cut_short))
        return entries

    def add(self, entry: T) -> None:
        if self.path:
            with self.path.open("ab") as file:
                file.write(msgspec.json.encode(entry) + b"\n")
