"""What the pages that show one position on the table have in common."""

from typing import Any

from engine import JSON
from portal.matches.payloads import player_summary
from portal.matches.views.tables import script_data
from portal.records.models import Record


def table_context(record: Record, seat: int, more: JSON) -> dict[str, Any]:
    """The context for a template that extends matches/_table_frame.html."""
    assert record.edition_id is not None
    players = [player_summary(each.player) for each in record.placings.select_related("player")]
    data = script_data(record.rules, record.edition_id) | {"players": players, "seat": seat}
    return {"game": record.rules, "table": data | more}
