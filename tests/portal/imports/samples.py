"""One club night, which files/ holds as each program saves it, and ways to write further files."""

import io
from pathlib import Path

import openpyxl

from portal.imports.parsers import Choices, Rules, read_results

FILES = Path(__file__).parent / "files"
CAST = ["Nana", "Ringo", "Ibara", "Sakura", "Ichigo", "Kodemari"]
RULES = Rules("Rosalie", 4, {name.lower(): name for name in CAST}, ("Pollinators",))
NIGHT = [
    (
        "2026-03-14",
        {
            "Zoë": (1, 241, "nana"),
            "Ann": (2, 218, "ringo"),
            "Cy": (3, 203, "sakura"),
            "Bo": (4, 187, "ibara"),
        },
    ),
    (
        "2026-03-14",
        {"Ann": (1, 260, "ichigo"), "Zoë": (2, 232, "sakura"), "Bo": (3, 199, "kodemari")},
    ),
    ("2026-04-02", {"Cy": (1, 175, "ibara"), "Zoë": (2, -4, "ringo")}),
]


def sample(name):
    return (FILES / name).read_bytes()


def read(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    return read_results(data, RULES, Choices(**choices))


def results(reading):
    assert reading.is_valid, (reading.faults, reading.questions)
    return [
        (str(game.date), {s.player: (s.place, s.score, s.character) for s in game.seats})
        for game in reading.games
    ]


def places(reading):
    return [{name: seat[0] for name, seat in seats.items()} for _, seats in results(reading)]


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
