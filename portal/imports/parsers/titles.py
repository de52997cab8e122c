"""Picks one board game's plays from a file that holds several."""

from portal.imports.parsers.datatypes import Choices, Question, Reading, Rules
from portal.imports.parsers.text import quote, words

MOST_OFFERED = 200


class TitleFilter:
    """Accepts the plays of one title, and notes the other titles in case none matches."""

    def __init__(self, rules: Rules, choices: Choices, reading: Reading) -> None:
        self.title = choices.title or rules.title
        self.reading = reading
        self.found = False
        self.others: dict[str, None] = {}

    def matches(self, title: str, line: int, *, note: bool = True) -> bool:
        """Whether a play is of the wanted game, ignoring a year or an edition in brackets."""
        if words(self.title) in (words(title), words(title.partition("(")[0])):
            self.found = True
            return True
        if note or title not in self.others:
            self.reading.skip(line, f"It is a play of another game, {quote(title)}.")
        self.others[title] = None
        return False

    def ask_if_none_found(self) -> None:
        if self.others and not self.found:
            self.reading.questions.append(
                Question(
                    "title",
                    f"The file has no play of {quote(self.title)}. Does it go by another name?",
                    {title: title for title in sorted(self.others)[:MOST_OFFERED] if title},
                )
            )
