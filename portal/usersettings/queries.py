"""Collects a user's personal data for download as JSON, without passwords, tokens or seeds."""

from allauth.account.models import EmailAddress
from django.db.models import Q
from django.forms import model_to_dict
from django.utils import timezone

from engine import JSON
from portal.accounts.models import Player, User
from portal.accounts.notifications.wording import render_sentences
from portal.accounts.personal_data import rows_of, with_sections_of_apps
from portal.clubs.models import Invitation, Merge
from portal.competitions.models import Report, Side
from portal.records.models import ORDER_OF_PLAY, Record
from portal.solo.models import Attempt, Ruling

FORMAT = "rosarium-person"
VERSION = 1
EXCLUDED_USER_FIELDS = ["id", "password", "groups", "user_permissions"]


def personal_data(user: User) -> JSON:
    player = user.player
    sections = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": model_to_dict(user, exclude=EXCLUDED_USER_FIELDS)
        | {"last_seen": user.last_seen},
        "emails": rows_of(EmailAddress.objects.filter(user=user), "email", "verified"),
        "tokens": rows_of(user.tokens.all(), "name", "read_only", "created_at", "last_used"),
        "notices": _notices(user),
        "holidays": rows_of(player.holidays.all(), "start", "end"),
        "clubs": rows_of(player.memberships.all(), "is_organiser", "joined_at", club="club__name"),
        "invitations": rows_of(
            Invitation.objects.addressed_to(player), "created_at", club="club__name"
        ),
        "removals": rows_of(player.removals.all(), "removed_at", club="club__name"),
        "guests_claimed": rows_of(
            Merge.objects.filter(into=player), "name", "merged_at", club="club__name"
        ),
        "competitions": _competitions(player),
        "competition_games": _competition_games(player),
        "results_reported": rows_of(
            Report.objects.filter(author=player), "at", "result", fixture="fixture__public_id"
        ),
        "daily_challenges": rows_of(
            Attempt.objects.filter(player=player),
            *("score", "streak"),
            game="challenge__game",
            day="challenge__day",
        ),
        "rulings": rows_of(Ruling.objects.filter(player=player), "action", "reason", "made_at"),
        "names_in_imports": rows_of(player.aliases.all(), name="key", club="batch__club__name"),
        "ratings": rows_of(
            player.ratings.all(),
            *("games", "peak"),
            rating="value",
            game="list__game",
            pool="list__pool",
            club="list__club__name",
        ),
        "rating_changes": rows_of(
            player.rating_changes.all(),
            "before",
            after="value",
            record="record__public_id",
            pool="list__pool",
        ),
        "tables": rows_of(
            player.seats.all(),
            table="match__public_id",
            game="match__game",
            status="match__status",
            seat="number",
        ),
        "chat": rows_of(player.chat_lines.all(), "text", "sent_at", table="match__public_id"),
        "muted": rows_of(player.mutes.all(), player="muted__name"),
        "games": _games(player),
    }
    return with_sections_of_apps(sections, player)


def _notices(user: User) -> list[JSON]:
    notices = list(user.notices.order_by("pk"))
    return [
        {"text": text, "created_at": notice.created_at, "read": notice.read}
        for notice, text in zip(notices, render_sentences(notices, user.zone), strict=True)
    ]


def _competitions(player: Player) -> list[JSON]:
    return rows_of(
        player.entries.all(),
        *("status", "entered_at", "seed", "division", "rank"),
        competition="competition__public_id",
        name="competition__name",
        kind="competition__kind",
        game="competition__game",
        club="competition__club__name",
    )


def _competition_games(player: Player) -> list[JSON]:
    """The player's own competition games, and those that they played as a substitute."""
    return rows_of(
        Side.objects.filter(Q(entry__player=player) | Q(substitute=player)),
        *("place", "score"),
        competition="fixture__competition__public_id",
        round="fixture__round__number",
        fixture="fixture__public_id",
        status="fixture__status",
        entrant="entry__player__name",
        substitute="substitute__name",
        record="fixture__record__public_id",
    )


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
