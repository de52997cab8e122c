"""All that the site holds about one person, as JSON data, without any secret."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.utils import timezone

from engine import JSON
from portal.accounts.models import Player, User
from portal.records.models import ORDER_OF_PLAY, Record

FORMAT = "rosarium-person"
VERSION = 1
NOT_THEIRS = ["id", "password", "groups", "user_permissions"]


def personal_data(user: User) -> JSON:
    player = user.player
    return {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": model_to_dict(user, exclude=NOT_THEIRS) | {"last_seen": user.last_seen},
        "emails": _rows(EmailAddress.objects.filter(user=user), "email", "verified"),
        "tokens": _rows(user.tokens.all(), "name", "read_only", "created_at", "last_used"),
        "notices": _rows(user.notices.all(), "text", "created_at", "read"),
        "holidays": _rows(player.holidays.all(), "start", "end"),
        "clubs": _rows(player.memberships.all(), "is_organiser", "joined_at", club="club__name"),
        "names_in_imports": _rows(player.aliases.all(), name="key", club="batch__club__name"),
        "ratings": _rows(
            player.ratings.all(),
            *("games", "peak"),
            rating="value",
            game="list__game",
            pool="list__pool",
            club="list__club__name",
        ),
        "tables": _rows(
            player.seats.all(),
            table="match__public_id",
            game="match__game",
            status="match__status",
            seat="number",
        ),
        "chat": _rows(player.chat_lines.all(), "text", "sent_at", table="match__public_id"),
        "muted": _rows(player.mutes.all(), player="muted__name"),
        "games": _games(player),
    }


def _rows(rows: QuerySet[Any], *same: str, **renamed: str) -> list[JSON]:
    keys, fields = [*same, *renamed], [*same, *renamed.values()]
    return [dict(zip(keys, row, strict=True)) for row in rows.order_by("pk").values_list(*fields)]


def _games(player: Player) -> list[JSON]:
    records = Record.objects.filter(pk__in=player.placings.values("record")).order_by(
        *ORDER_OF_PLAY
    )
    records = records.select_related("club").prefetch_related("placings__player")
    return [
        {
            "record": record.public_id,
            "game": record.game,
            "played_at": record.played_at,
            "club": record.club.name if record.club else None,
            "rated": record.rated,
            "voided": record.voided,
            "seats": [
                {"player": placing.player.name, "character": placing.character or None}
                | model_to_dict(placing, ["place", "score", "breakdown", "left"])
                for placing in record.placings.all()
            ],
        }
        for record in records.iterator(chunk_size=500)
    ]
