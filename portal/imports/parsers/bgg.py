"""Parses the XML of logged plays that BoardGameGeek exports."""

import io
import math
from xml.sax import ContentHandler, InputSource, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from portal.imports.parsers import limits
from portal.imports.parsers.datatypes import RawGame, RawSeat, Reading, UnreadableFile
from portal.imports.parsers.numbers import game_number
from portal.imports.parsers.text import fold, tidy
from portal.imports.parsers.titles import TitleFilter

DEEPEST = 20
PLAYS_A_PAGE = 100


def bgg_games(text: str, titles: TitleFilter, reading: Reading) -> list[RawGame]:
    reading.source, reading.layout = "bgg", "BoardGameGeek plays"
    parser = create_parser(forbid_dtd=True)
    plays = PlaysHandler(titles, reading)
    parser.setContentHandler(plays)
    body = text.lstrip()  # XML allows nothing before its declaration.
    source = InputSource()
    source.setCharacterStream(io.StringIO(body))
    try:
        parser.parse(source)
    except DefusedXmlException:
        raise UnreadableFile("XML that declares a document type or entities is refused.") from None
    except SAXParseException as error:
        cause = f"The XML is damaged: {error.getMessage()}."
        raise UnreadableFile(cause, error.getLineNumber() or 0) from None
    if plays.total > plays.plays:
        pages = max(2, math.ceil(plays.total / PLAYS_A_PAGE))
        reading.remark(
            0,
            f"This is only page {plays.page} of {pages}, with {plays.plays:,} of {plays.total:,} "
            "plays. Download and import the other pages too.",
        )
    return plays.games


def _count(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


class PlaysHandler(ContentHandler):
    """A SAX handler that collects a RawGame for each usable <play> element."""

    def __init__(self, titles: TitleFilter, reading: Reading) -> None:
        super().__init__()
        self.titles, self.reading = titles, reading
        self.games: list[RawGame] = []
        self.depth = self.plays = self.seats = self.total = 0
        self.page = 1
        self.game = RawGame(0, "", "")
        self.play: dict[str, str] = {}
        self.title = ""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        line: int = self._locator.getLineNumber()  # type: ignore[attr-defined]
        self.depth += 1
        if self.depth > DEEPEST or (self.depth == 1 and name != "plays"):
            raise UnreadableFile("This XML is not a list of plays from BoardGameGeek.", line)
        values = {key: tidy(value) for key, value in attrs.items()}
        if name == "plays":
            self.total, self.page = (
                _count(values.get("total", "")),
                _count(values.get("page", "")) or 1,
            )
        elif name == "play":
            self.plays += 1
            self.play, self.title = values, ""
            number = game_number(values.get("id", "")[:20])
            self.game = RawGame(line, number, values.get("date", ""))
        elif name == "item":
            self.title = values.get("name", "")
        elif name == "player":
            self.seats += 1
            self.game.seats.append(
                RawSeat(
                    line,
                    values.get("name") or values.get("username", ""),
                    score=values.get("score", ""),
                    character=values.get("color", ""),
                    position=values.get("startposition", ""),
                    won=values.get("win") == "1",
                    team=values.get("color", ""),
                )
            )
        limits.check_rows(max(self.plays, self.seats))

    def endElement(self, name: str) -> None:  # noqa: N802
        self.depth -= 1
        line = self.game.line
        if name != "play" or not self.titles.matches(self.title, line):
            return
        if self.play.get("incomplete") == "1":
            self.reading.skip(line, "It is marked as incomplete.")
        elif self.play.get("nowinstats") == "1":
            self.reading.skip(line, "It is marked as not counting for wins.")
        elif any(fold(seat.player) == "anonymous player" for seat in self.game.seats):
            self.reading.skip(line, "It has an anonymous player.")
        else:
            if self.play.get("quantity", "1") not in ("", "1"):
                self.reading.remark(line, "It logs several plays with one result, and counts once.")
            self.games.append(self.game)
