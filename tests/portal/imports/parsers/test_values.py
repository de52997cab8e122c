import datetime as dt

import pytest

from portal.imports.parsers.dates import read_date_and_time
from portal.imports.parsers.numbers import game_number, read_score


@pytest.mark.parametrize(
    "text", ["-4", "\u22124", "(4)", "4-", "-4,0", "-4.00", "6 - 10", "-4 VP", "6-10+", "2+2-8-"]
)
def test_spellings_of_a_score(text):
    assert read_score(text) == -4


@pytest.mark.parametrize(
    "text", ["1.234", "1,000", "12,5", "1e99", "2*3", "2026-03-14", "#REF!", "inf", "9" * 5000]
)
def test_an_unclear_score_is_refused(text):
    with pytest.raises(ValueError, match="The score"):
        read_score(text)


@pytest.mark.parametrize(
    "text",
    [
        *["2026-03-14", "2026/3/14", "20260314", "14.3.26", "14-03-2026", "Sat 14/03/2026"],
        *["14-Mar-26", "March 14th, 2026", "Samstag, 14. März 2026", "14 de marzo de 2026"],
        *["2026年3月14日", "46095"],
    ],
)
def test_spellings_of_a_date(text):
    assert read_date_and_time(text, "", "dmy") == (dt.date(2026, 3, 14), None)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14T18:00:00.5+02:00",
        "14/3/2026 6:00 PM",
        "14 Mar 2026, 6pm",
        "46095,75",
        "14.03.2026 18.00",
        "2026/03/14 6:00:00 pm GMT+1",
    ],
)
def test_spellings_of_a_time(text):
    assert read_date_and_time(text, "", "dmy") == (dt.date(2026, 3, 14), dt.time(18))


@pytest.mark.parametrize("text", ["14 March", "March 2026", "14/03", "2026", "0000-00-00", "today"])
def test_no_part_of_a_date_is_made_up(text):
    with pytest.raises(ValueError, match="not a full date"):
        read_date_and_time(text, "", "dmy")


@pytest.mark.parametrize("text", ["14/03/98", "14-Mar-98", "14 March '98"])
def test_a_short_year_may_be_of_the_last_century(text):
    assert read_date_and_time(text, "", "dmy")[0] == dt.date(1998, 3, 14)


def test_a_game_number_survives_a_spreadsheet():
    assert {game_number(text) for text in ["7", "007", "#7", "7.0", "7,0"]} == {"7"}
    assert game_number("1.10") != game_number("1.1")
