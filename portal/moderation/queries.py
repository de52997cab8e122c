"""The evidence that staff are shown with a report."""

from dataclasses import dataclass

from portal.accounts.models import Player
from portal.matches.models import ChatLine, Match, Seat
from portal.matches.payloads import log_entries, visible_lines
from portal.moderation.models import Report

LINES_SHOWN = 100
"""Of chat. For a reported line, up to half of them come after it."""


@dataclass(frozen=True, slots=True)
class Evidence:
    chat: list[ChatLine]
    seats: list[Seat]
    log: list[str]


def evidence_for(report: Report) -> Evidence:
    """A report opens its game's chat and public log to staff, even if the game is private."""
    match = report.match
    if match is None:
        return Evidence(_chat(report), [], [])
    seats = list(match.seats.select_related("player"))
    return Evidence(_chat(report), seats, [] if match.is_hidden else _log(match, seats))


def reports_about(player: Player, staff: Player) -> list[Report]:
    """The latest reports that name a player."""
    return list(Report.objects.for_staff(staff).filter(player=player).listed().order_by("-pk")[:50])


def _chat(report: Report) -> list[ChatLine]:
    """Oldest first: the game's chat, or else that of the games which the two players shared."""
    lines = ChatLine.objects.select_related("author")
    if report.match_id:
        lines = lines.filter(match=report.match_id)
    else:
        for player in (report.player, report.reporter):
            lines = lines.filter(match__in=Seat.objects.filter(player=player).values("match"))
    # Anchored at the complaint, so that nobody can push the evidence out by writing more.
    moment = report.line.sent_at if report.line else report.created_at
    after = list(lines.filter(sent_at__gt=moment).order_by("pk")[: LINES_SHOWN // 2])
    before = lines.filter(sent_at__lte=moment).order_by("-pk")[: LINES_SHOWN - len(after)]
    return [*reversed(before), *after]


def _log(match: Match, seats: list[Seat]) -> list[str]:
    """What a spectator was told, with the players' names filled in."""
    told = log_entries(match.steps.values_list("number", "seat", "events"))
    texts = [line["text"] for line in visible_lines(told, None)]
    for seat in seats:
        texts = [text.replace(f"{{{seat.number}}}", str(seat)) for text in texts]
    return texts
