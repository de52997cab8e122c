import csv
import io

import pytest

from portal.core.spreadsheets import csv_lines


def cells(*row):
    text = "".join(csv_lines(["heading"], [row])).removeprefix("\ufeff")
    return list(csv.reader(io.StringIO(text, newline="")))[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", "\t1", " =1", "\uff1d1", "'=1"])
def test_a_formula_is_kept_as_text(text):
    assert cells(text) == [f"'{text}"]


def test_numbers_and_plain_text_are_left_alone():
    assert cells(-4, 1.5, None, "Zoë, Jr", "'t Hart") == ["-4", "1.5", "", "Zoë, Jr", "'t Hart"]
