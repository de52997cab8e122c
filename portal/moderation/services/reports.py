"""Making, changing and withdrawing a report, and closing one as staff."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from portal.accounts.models import Notice, Player
from portal.core import ratelimit
from portal.core.exceptions import Conflict, Forbidden, Refusal
from portal.core.locking import lock_rows
from portal.matches.models import Match
from portal.moderation import notices
from portal.moderation.models import LONGEST_TEXT, Report


def require_staff(player: Player) -> None:
    if not (player.user and player.user.is_staff):
        raise Forbidden("Only staff can do that.")


def draft_report(reporter: Player, *, player: str = "", match: str = "", line: str = "") -> Report:
    """An unsaved report about a player, a game or a line of chat that the reporter can see."""
    report = Report(reporter=reporter)
    if match:
        report.match = Match.objects.reachable_by(reporter).filter(public_id=match).first()
        if report.match is None:
            raise Refusal("There is no such game.", "unknown_match")
    if line:
        report.line = report.match.chat.filter(public_id=line).first() if report.match else None
        if report.line is None:
            raise Refusal("Name a line of chat together with its game.", "unknown_line")
        report.player = report.line.author
    elif player:
        report.player = Player.objects.account_named(player)
        if report.player is None:
            raise Refusal(f"Nobody here is called {player!r}.", "unknown_player")
        if report.match and not report.match.seats.filter(player=report.player).exists():
            raise Refusal(f"{report.player} has no seat in that game.", "unknown_player")
    elif not match:
        raise Refusal("Say which player, game or line of chat you are reporting.", "invalid")
    if report.player == reporter:
        raise Refusal("You cannot report yourself.")
    return report


@transaction.atomic
def file_report(draft: Report, *, category: str, text: str) -> Report:
    """Save a report, and tell staff. Reporting the same thing again adds to the open report."""
    lock_rows(draft.reporter)
    ratelimit.REPORTS.spend(draft.reporter_id)
    same = {name: getattr(draft, name) for name in ("reporter", "player", "match", "line")}
    if earlier := Report.objects.open().filter(**same).first():
        both = earlier.text if text in earlier.text else f"{earlier.text}\n\n{text}".strip()
        return change_report(earlier, category=category, text=both)
    draft.category, draft.text = category, text
    draft.save()
    _tell_staff(draft)
    return draft


@transaction.atomic
def change_report(report: Report, **fields: str) -> Report:
    """Change the `category` or `text` of an open report."""
    _lock_open(report)
    for name, value in fields.items():
        setattr(report, name, value)
    if len(report.text) > LONGEST_TEXT:
        raise Refusal(f"With what you wrote before, that is over {LONGEST_TEXT:,} characters.")
    report.save(update_fields=["category", "text"])
    return report


@transaction.atomic
def withdraw_report(report: Report) -> None:
    _lock_open(report)
    report.delete()


@transaction.atomic
def close_report(staff: Player, report: Report, note: str = "") -> None:
    """Take a report out of the queue, and tell its maker that it was dealt with, but not how."""
    require_staff(staff)
    _lock_open(report)
    report.closed_at, report.closed_by, report.note = timezone.now(), staff, note
    report.save()
    notices.CLOSED.send([report.reporter], reverse("reports"))


def _lock_open(report: Report) -> None:
    if not Report.objects.open().filter(pk=report.pk).select_for_update(no_key=True):
        raise Conflict("That report has been dealt with, or withdrawn.", "closed")


def _tell_staff(report: Report) -> None:
    """Notify the staff who have read their last such notice, so that reports cannot flood them."""
    told = Notice.objects.filter(kind=notices.REPORTED.name, read=False).values("user")
    staff = Player.objects.filter(user__is_staff=True, user__is_active=True).exclude(user__in=told)
    involved = [report.reporter, *report.accused()]
    notices.REPORTED.send(
        [each for each in staff if each not in involved], reverse("staff_reports")
    )
