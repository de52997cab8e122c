import datetime as dt
import io
import json
import zipfile

import pytest

from portal.core import uploads
from portal.imports.parsers import limits
from tests.portal.imports.samples import FILES, NIGHT, places, read, results, sample, workbook

LONG = sample("ok-long.csv").decode()


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.glob("ok-*")))
def test_every_layout_gives_the_same_night(name):
    expected = NIGHT
    if name == "ok-per-player.csv":
        expected = [(day, {n: (*s[:2], None) for n, s in seats.items()}) for day, seats in NIGHT]
    assert results(read(sample(name))) == expected


def test_dates_that_read_both_ways_are_asked_about():
    reading = read(sample("ask-date-order.csv"))
    [question] = reading.questions
    assert question.answers == {"dmy": "3 April 2026", "mdy": "4 March 2026"}
    assert reading.games == []
    for order, first in [("dmy", "2026-04-03"), ("mdy", "2026-03-04")]:
        assert results(read(sample("ask-date-order.csv"), date_order=order))[0][0] == first


def test_a_bad_file_names_every_fault():
    reading = read(sample("bad-rows.csv"))
    assert [fault.line for fault in reading.faults] == [3, 4, 7]
    for fault, cause in zip(reading.faults, ["two hundred", "Nanna", "twice"], strict=True):
        assert cause in fault.text
    assert reading.games == []


def test_what_an_app_logs_besides_is_skipped_with_the_reason():
    assert [(note.line, note.text) for note in read(sample("ok-bgg-plays.xml")).skipped] == [
        (3, "It has no players."),
        (13, "It is a play of another game, “Chess”."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_are_found(encoding):
    assert results(read(LONG.encode(encoding))) == NIGHT


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Åse", "Jörg"]),
        ("cp1251", ["Анна Петрова", "Борис Иванов"]),
        ("cp932", ["さくら 田中", "山田 たろう"]),
    ],
)
def test_other_scripts_are_found(encoding, names):
    text = f"date,player,place\n2026-03-14,{names[0]},1\n2026-03-14,{names[1]},2"
    assert list(places(read(text.encode(encoding)))[0]) == names


def test_an_encoding_can_be_named():
    assert (
        "Michał"
        in places(read(LONG.replace("Ann", "Michał").encode("cp1250"), encoding="cp1250"))[0]
    )


def test_a_workbook_is_read_from_the_sheet_that_has_results():
    rows = [["Date", "Ann", "Bo"], [dt.datetime(2026, 4, 3), 200.0, 210]]
    data = workbook(Standings=[["Rank", "Player", "Points"], [1, "Bo", 10]], Games=rows)
    assert results(read(data)) == [("2026-04-03", {"Ann": (2, 200, None), "Bo": (1, 210, None)})]
    assert "no sheet “Other”" in read(data, sheet="Other").faults[0].text


def test_a_game_under_another_title_is_asked_about():
    data = sample("ok-bgg-plays.xml").replace(b"Rosalie", b"Rosengarten")
    assert list(read(data).questions[0].answers) == ["Chess", "Rosengarten"]
    assert results(read(data, title="Rosengarten")) == NIGHT


def test_a_marked_winner_breaks_a_tie():
    assert places(read(sample("ok-bgg-plays.xml").replace(b'"-4"', b'"175"')))[2] == {
        "Cy": 1,
        "Zoë": 2,
    }


def test_each_bad_play_of_bg_stats_is_skipped():
    export = json.loads(sample("ok-bgstats.json"))
    export["plays"][0]["playerScores"][0]["playerRefId"] = 99
    export["plays"][3]["playerScores"] = "none"
    reading = read(json.dumps(export))
    assert (reading.unit, reading.faults) == ("Play", [])
    assert {1, 4} <= {note.line for note in reading.skipped}
    assert reading.games


def test_one_page_of_several_says_so():
    page = sample("misread/odd-play-blocks-file.xml").replace(
        b"<plays ", b'<plays total="%d" page="2" '
    )
    assert "only page 2 of 3, with 2 of 250 plays" in read(page % 250).remarks[0].text
    assert read(page % 2).remarks == []


def test_teams_on_board_game_geek_are_told_by_their_colour():
    seats = "".join(
        f'<player name="{name}" color="{colour}" win="{int(colour == "red")}"/>'
        for name, colour in zip("ABCD", ["red", "blue"] * 2, strict=True)
    )
    play = f'<play date="2026-03-14"><item name="Rosalie"/><players>{seats}</players></play>'
    assert read(f"<plays>{play}</plays>").skipped[0].text == "It was played in teams."


def test_a_czech_name_is_read_and_shown():
    reading = read("date,player,place\n2026-03-14,Dvořák,1\n2026-03-14,Ann,2".encode("cp1250"))
    assert reading.accented == ("Dvořák",)
    assert "Check the accents" in reading.remarks[0].text


def test_a_name_with_a_hidden_character_is_a_fault():
    [fault] = read("date,winner,loser\n2026-03-14,Ann,B\u202eo").faults
    assert "U+202E" in fault.text
    assert "\u202e" not in fault.text


def archive(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/sharedStrings.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"game,date,player,score\n", "no games"),
        (lambda: b"x" * (uploads.MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: b"a,b\n" + b"1,2\n" * (limits.MAX_ROWS + 1), "more than 200,000 rows"),
        (lambda: b"date,player,score" + b"," * 490 + b"\n1" * 41_000, "20,000,000 cells"),
        (lambda: b"a," * 600, "up to 500 columns"),
        (lambda: archive(b" " * 30 * uploads.MEGABYTE), "unpacks to 30 MB"),
        (lambda: archive(b"<sst/>"), "not an xlsx workbook"),
        (lambda: b'<!DOCTYPE p [<!ENTITY a "aa">]><plays>&a;</plays>', "entities is refused"),
        (lambda: b"<plays>" * 100, "not a list of plays"),
        (lambda: b"<plays><play>", "damaged"),
        (lambda: b'{"x":' + b"[" * 100_000, "damaged"),
        (lambda: b'{"plays": []}', "not an export from BG Stats"),
        (lambda: b"%PDF-1.7", "a PDF"),
        (lambda: b'date,Ann,Bo,notes\n2026-03-14,1,2,"close\n2026-03-15,2,1,', "never closed"),
        (lambda: bytes(range(256)) * 4, "not a text file"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(make, cause):
    [fault] = read(make()).faults
    assert cause in fault.text
