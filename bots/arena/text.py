"""A series' report, as tables for a terminal."""

from typing import Any

from engine import JSON

TABLES = {
    "bots": "Bot",
    "positions": "Starting position",
    "characters": "Character",
    "titles": "Solo rank",
    "categories": "Points from",
    "traits": "Held at the end",
    "moves": "Move",
    "subjects": "Move and subject",
}


def as_text(report: JSON) -> str:
    heading = "{games} games of {game}, edition {edition}, seed {seed}".format_map(report)
    if report.get("duplicate"):
        heading += ", each deal played from every seat"
    if barred := report.get("barred"):
        heading += f"\nThe first bot is barred from: {', '.join(barred)}"
    tables = [_table(title, report[key]) for key, title in TABLES.items() if report[key]]
    return "\n\n".join([heading, *tables])


def _table(title: str, rows: list[JSON]) -> str:
    keys = [key for key in rows[0] if key != "name"]
    headings = ["95%" if key.endswith("_interval") else key.replace("_", " ") for key in keys]
    lines = [[title, *headings]]
    lines += [[row["name"], *(_cell(key, row[key]) for key in keys)] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )


def _cell(key: str, value: Any) -> str:
    if value is None:
        return "-"
    if key.endswith("_interval"):
        return "{:.1%} to {:.1%}".format(*value)
    if key.endswith("share"):
        return f"{value:.1%}"
    return f"{value:.1f}" if isinstance(value, float) else str(value)
