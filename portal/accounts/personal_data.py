"""How an app adds its own sections to a user's data download. In the app's `receivers.py`:

    @receiver(personal_data_requested)
    def give_personal_data(player: Player, **kwargs: Any) -> Sections:
        return {"muted": rows_of(player.mutes.all(), player="muted__name")}

Leave out secrets, such as passwords, tokens and the seeds of running games.
"""

from typing import Any

from django.db.models import QuerySet

from portal.accounts.models import Player
from portal.accounts.signals import personal_data_requested

Sections = dict[str, Any]


def rows_of(rows: QuerySet[Any], /, *same: str, **renamed: str) -> list[dict[str, Any]]:
    """A dict for each row. Fields in `same` keep their names, and `renamed` maps keys to fields."""
    keys, fields = [*same, *renamed], [*same, *renamed.values()]
    return [dict(zip(keys, row, strict=True)) for row in rows.order_by("pk").values_list(*fields)]


def with_sections_of_apps(sections: Sections, player: Player) -> Sections:
    """These sections, followed by those that the apps add."""
    answers: list[tuple[Any, Any]] = personal_data_requested.send(Player, player=player)
    for _, added in answers:
        if taken := sections.keys() & added.keys():
            raise ValueError(f"Two sections of the data download are named {min(taken)}.")
        sections = sections | added
    return sections
