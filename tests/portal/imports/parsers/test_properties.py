"""Any history reads back however it is saved, and no file at all makes a reader crash."""

import csv
import datetime as dt
import io
import json
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from portal.core.spreadsheets import csv_lines
from portal.imports.parsers import read_roster
from portal.imports.parsers.text import tidy
from tests.portal.imports.samples import FILES, read, results, workbook

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)

NAMES = ["Ann", "Bo", "Zoë", "O'Neil", "Lee, Jr", 'Di "Rose" Li', "Max", "Jörg; 2", "=Cy", "<b>&"]
histories = st.lists(
    st.tuples(
        st.dates(dt.date(2001, 1, 1), dt.date(2025, 12, 31)),
        st.dictionaries(st.sampled_from(NAMES), st.integers(10, 400), min_size=2, max_size=4),
    ),
    min_size=1,
    max_size=6,
)


def expected(history):
    return [
        (
            str(day),
            {n: (1 + sum(o > s for o in scores.values()), s, None) for n, s in scores.items()},
        )
        for day, scores in sorted(history, key=lambda game: game[0])
    ]


def read_confirming(data, **choices):
    """Made-up scores can look like a formula. Then the reader asks, and is told no."""
    columns = {}
    while questions := (reading := read(data, columns=columns, **choices)).questions:
        assert all(each.choice == "columns" and each.key not in columns for each in questions)
        columns |= {each.key: "own_score" for each in questions}
    return reading


def row_per_seat(history):
    yield ["Game", "Date", "Player", "Score"]
    for number, (day, scores) in enumerate(history, 1):
        yield from ([number, day, name, score] for name, score in scores.items())


def row_per_game(history):
    yield ["Date", *(f"{what} {n}" for n in range(1, 5) for what in ("Player", "Score"))]
    for day, scores in history:
        cells = [cell for seat in scores.items() for cell in seat]
        yield [day, *cells, *[""] * (8 - len(cells))]


def column_per_player(history):
    yield ["Date", *NAMES]
    yield from ([day, *(scores.get(name, "") for name in NAMES)] for day, scores in history)


layouts = st.sampled_from([row_per_seat, row_per_game, column_per_player])


@settings(seeded, max_examples=150)
@given(
    histories,
    layouts,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([("%Y-%m-%d", ""), ("%d %b %Y", ""), ("%d.%m.%y", "dmy"), ("%m/%d/%Y", "mdy")]),
    st.sampled_from(["{}", "{},0", " {} "]),
    st.sampled_from([[], [["Our league, spring"], []]]),
    st.booleans(),
)
def test_a_history_reads_back_from_text(
    history, layout, separator, line_end, encoding, dates, numbers, title, backwards
):
    def spell(cell):
        if isinstance(cell, dt.date):
            return cell.strftime(dates[0])
        return numbers.format(cell) if isinstance(cell, int) else cell

    rows = [[spell(cell) for cell in row][:: -1 if backwards else 1] for row in layout(history)]
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end)
    writer.writerows(title + rows)
    # One accented letter is too little to tell a code page by.
    named = "cp1252" if encoding == "cp1252" else ""
    reading = read_confirming(text.getvalue().encode(encoding), date_order=dates[1], encoding=named)
    assert results(reading) == expected(history)


@settings(seeded, max_examples=15)
@given(histories, layouts)
def test_a_history_reads_back_from_a_workbook(history, layout):
    rows = [[f"'{cell}" if cell == "=Cy" else cell for cell in row] for row in layout(history)]
    assert results(read_confirming(workbook(Results=rows))) == expected(history)


@seeded
@given(histories)
def test_a_history_reads_back_from_bg_stats(history):
    export = {
        "games": [{"id": 1, "name": "Rosalie"}],
        "players": [{"id": key, "name": name} for key, name in enumerate(NAMES)],
        "plays": [
            {
                "gameRefId": 1,
                "playDate": f"{day} 20:00:00",
                "playerScores": [
                    {"playerRefId": NAMES.index(name), "score": f"{score - 3}+3"}
                    for name, score in scores.items()
                ],
            }
            for day, scores in history
        ],
    }
    assert results(read(json.dumps(export))) == expected(history)


@seeded
@given(histories)
def test_a_history_reads_back_from_board_game_geek(history):
    plays = ElementTree.Element("plays")
    for number, (day, scores) in reversed(list(enumerate(history, 1))):
        play = ElementTree.SubElement(plays, "play", id=str(number), date=str(day))
        ElementTree.SubElement(play, "item", name="Rosalie")
        players = ElementTree.SubElement(play, "players")
        for name, score in scores.items():
            ElementTree.SubElement(players, "player", name=name, score=str(score))
    assert results(read(ElementTree.tostring(plays))) == expected(history)


@seeded
@given(st.lists(st.dates(dt.date(2001, 1, 1), dt.date(2025, 12, 31)), min_size=1), st.booleans())
def test_the_order_of_a_date_is_right_or_asked_for(days, day_first):
    spelling = "%d/%m/%Y" if day_first else "%m/%d/%Y"
    reading = read("date,Ann,Bo\n" + "".join(f"{day:{spelling}},20,10\n" for day in days))
    if all(day.day <= 12 for day in days) and any(day.day != day.month for day in days):
        assert [question.choice for question in reading.questions] == ["date_order"]
    else:
        assert [game.date for game in reading.games] == sorted(days)


@seeded
@given(st.text("=+-@'a\uff1d", min_size=1))
def test_the_guard_against_formulas_comes_off_again(name):
    [_, [cell]] = csv.reader(io.StringIO("".join(csv_lines(["name"], [[name]]))))
    assert tidy(cell) == name


SAMPLES = [path.read_bytes() for path in sorted(FILES.glob("*-*"))]
scraps = st.binary(max_size=4) | st.text(',;"\n<>{}:-/.019²٣eT ', max_size=5).map(str.encode)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), scraps), max_size=4)


@settings(seeded, max_examples=300)
@given(st.sampled_from([b"", *SAMPLES]), edits)
def test_a_damaged_file_gives_valid_games_or_a_reason(data, edits):
    for where, length, scrap in edits:
        start = int(where * len(data))
        data = data[:start] + scrap + data[start + length :]
    reading = read(data)
    assert reading.games or reading.faults or reading.questions or reading.skipped
    for game in reading.games:
        ranks = [seat.place for seat in game.seats]
        assert 2 <= len({seat.player for seat in game.seats}) == len(ranks) <= 4
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks]
    roster = read_roster(data)
    assert bool(roster.roster) != bool(roster.faults)
