import pytest

from portal.imports.parsers import read_roster
from tests.portal.imports.samples import workbook


@pytest.mark.parametrize(
    "data",
    [
        b"Ann Lee\n\nBo Kim\n",
        b"Spring league\nNo.;Name;Phone\n1;Ann Lee;123\n2; Bo  Kim;",
        b"Surname,First name\nLee,Ann\nKim,Bo",
        b"Vorname;Name\nAnn;Lee\nBo;Kim",
        workbook(Members=[["Players"], ["Ann Lee"], ["Bo Kim"]]),
    ],
    ids=range(5),
)
def test_names_are_found(data):
    assert [entry.name for entry in read_roster(data).roster] == ["Ann Lee", "Bo Kim"]


def test_a_repeated_name_is_skipped():
    assert read_roster(b"name\nAnn\nANN").skipped[0].text == "“ANN” is on line 2 already."


def test_a_missing_name_is_a_fault():
    reading = read_roster(b"name,phone\nAnn,1\n,2")
    assert ([fault.line for fault in reading.faults], reading.roster) == ([3], [])


def test_two_columns_without_headings_are_not_guessed_at():
    assert "No column holds the names" in read_roster(b"Ann,Leeds\nBo,York").faults[0].text
