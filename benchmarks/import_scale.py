"""Show that importing takes linear time: the same work per row for small and for large files.

python -m benchmarks.import_scale [--rows 50000 200000] [--xlsx]
"""

import argparse
import csv
import datetime as dt
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl

from benchmarks.import_league import rosarium

SEATS = 4
ROWS_A_PLAYER = 50


def history(rows: int) -> Iterator[list[object]]:
    rng = random.Random(1)
    count = max(SEATS, rows // ROWS_A_PLAYER)
    names = ["".join(rng.choices("abcdefghiklmnoprstu", k=9)).title() for _ in range(count)]
    yield ["game", "date", "player", "score"]
    for game in range(rows // SEATS):
        day = dt.date(2010, 1, 1) + dt.timedelta(days=game // 10)
        for name in rng.sample(names, SEATS):
            yield [game + 1, day, name, rng.randrange(100, 300)]


def write(path: Path, rows: int, as_workbook: bool) -> None:
    if as_workbook:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in history(rows):
            sheet.append(row)
        book.save(path)
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(history(rows))


def measure(rows: int, as_workbook: bool) -> list[float]:
    """CPU seconds for a preview, an import and a second import, less the command's start."""
    with tempfile.TemporaryDirectory() as site:
        write(path := Path(site, "results"), rows, as_workbook)
        command = ["import_results", str(path), "--game", "rosalie", "--club", "league"]
        start = min(rosarium(site, "ratings", "rosalie")[2] for _ in range(3))
        runs = [rosarium(site, *command, *flags) for flags in (["--dry-run"], [], [])]
    assert [report["added"] for report, _, _ in runs] == [rows // SEATS, rows // SEATS, 0]
    return [cpu - start for _, _, cpu in runs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs=2, default=[50_000, 200_000])
    parser.add_argument("--xlsx", action="store_true")
    asked = parser.parse_args()
    few, many = asked.rows
    small, large = measure(few, asked.xlsx), measure(many, asked.xlsx)
    for step, one, other in zip(("Preview", "Import", "Import again"), small, large, strict=True):
        print(
            f"{step}: {one:.1f} s of CPU for {few:,} rows, {other:.1f} s for {many:,}; "
            f"{other / many / (one / few):.2f} times as much a row"
        )


if __name__ == "__main__":
    main()
