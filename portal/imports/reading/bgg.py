"""The XML of logged plays that BoardGameGeek serves."""

import io
from xml.sax import ContentHandler, InputSource, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from portal.imports.reading import limits
from portal.imports.reading.findings import Reading, Unreadable, WrittenGame, WrittenSeat
from portal.imports.reading.numbers import game_number
from portal.imports.reading.text import fold, tidy
from portal.imports.reading.titles import TitleFilter

DEEPEST = 20


def bgg_games(text: str, titles: TitleFilter, reading: Reading) -> list[WrittenGame]:
    reading.source, reading.layout = "bgg", "BoardGameGeek plays"
    parser = create_parser(forbid_dtd=True)
    plays = Plays(titles, reading)
    parser.setContentHandler(plays)
    body = text.lstrip()  # XML allows nothing before its declaration.
    source = InputSource()
    source.setCharacterStream(io.StringIO(body))
    try:
        parser.parse(source)
    except DefusedXmlException:
        raise Unreadable("XML that declares a document type or entities is refused.") from None
    except SAXParseException as error:
        cause = f"The XML is damaged: {error.getMessage()}."
        raise Unreadable(cause, error.getLineNumber() or 0) from None
    return plays.games


class Plays(ContentHandler):
    def __init__(self, titles: TitleFilter, reading: Reading) -> None:
        super().__init__()
        self.titles, self.reading = titles, reading
        self.games: list[WrittenGame] = []
        self.depth = self.plays = self.seats = 0
        self.game = WrittenGame(0, "", "")
        self.play: dict[str, str] = {}
        self.title = ""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        line: int = self._locator.getLineNumber()  # type: ignore[attr-defined]
        self.depth += 1
        if self.depth > DEEPEST or (self.depth == 1 and name != "plays"):
            raise Unreadable("This XML is not a list of plays from BoardGameGeek.", line)
        values = {key: tidy(value) for key, value in attrs.items()}
        if name == "play":
            self.plays += 1
            self.play, self.title = values, ""
            number = game_number(values.get("id", "")[:20])
            self.game = WrittenGame(line, number, values.get("date", ""))
        elif name == "item":
            self.title = values.get("name", "")
        elif name == "player":
            self.seats += 1
            self.game.seats.append(
                WrittenSeat(
                    line,
                    values.get("name") or values.get("username", ""),
                    score=values.get("score", ""),
                    character=values.get("color", ""),
                    position=values.get("startposition", ""),
                    won=values.get("win") == "1",
                )
            )
        limits.check_rows(max(self.plays, self.seats))

    def endElement(self, name: str) -> None:  # noqa: N802
        self.depth -= 1
        line = self.game.line
        if name != "play" or not self.titles.admits(self.title, line):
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
