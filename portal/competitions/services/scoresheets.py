"""How a result is reported, confirmed, disputed and corrected, in a competition or outside one.

One player reports a result, and someone else agrees. Every report is kept. While the players'
latest reports differ the game is in dispute, and only an organiser or the agreement of all who
have reported settles it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Phrase, render_phrase
from portal.clubs.models import Club
from portal.competitions import log_lines, notices
from portal.competitions.models.reporting import BaseReport, Reportable
from portal.competitions.outcomes import Outcome, current_reports, from_json, stored, to_json
from portal.competitions.services.steps.announcements import result_phrase
from portal.core.exceptions import Conflict, Forbidden

G = TypeVar("G", bound=Reportable)
Status = Reportable.Status


class Scoresheet(ABC, Generic[G]):
    """The result of one game. The caller holds the lock under which `game` was read.

    A subclass says what a result means for its kind of game. The caller of a ruling has checked
    that the actor is an organiser. A ruling takes the `version` of the game that the organiser saw,
    and refuses if it has changed since.
    """

    def __init__(self, game: G, club: Club) -> None:
        self.game, self.club = game, club

    # What differs between kinds of game

    @abstractmethod
    def settle(self, outcomes: Sequence[Outcome]) -> None:
        """Make this the game's result, bring its record into line, and tell its players."""

    @abstractmethod
    def discard(self, reason: str) -> None:
        """Make the game void, keep its result in `voided_result`, and tell its players."""

    @abstractmethod
    def log(self, line: Phrase, actor: Player | None, reason: str = "") -> None:
        """Add a line to the public log."""

    @abstractmethod
    def notify(
        self, readers: Iterable[Player], kind: NoticeKind, actor: Player | None, **values: object
    ) -> None:
        """Send a notice that links to the game."""

    @abstractmethod
    def needs_everyone(self) -> bool:
        """Whether every player with an account must agree, where one rival is usually enough."""

    def may_report(self, player: Player | None) -> bool:
        return player in self.players()

    def earlier_result(self) -> list[Outcome]:
        """The result that `restore` would bring back, if there is one."""
        return from_json(self.game.voided_result) if self.game.status == Status.VOID else []

    # Players

    def players(self) -> list[Player]:
        return [side.player for side in self.game.sides.all() if not side.absent]

    def require_seat(self, player: Player | None) -> None:
        if not self.may_report(player):
            raise Forbidden("You have no seat at this table.", "no_seat")

    def require_in_play(self) -> None:
        if not self.game.is_in_play:
            text = f"This game is not waiting for a result. {self._present_state()}"
            raise Conflict(text, "not_playing")

    def report(self, player: Player, outcomes: list[Outcome]) -> None:
        """Add a report. If a rival gave the same one it confirms it, and otherwise disputes it."""
        game = self.game
        rivals = {each.author_id: from_json(each.result) for each in current_reports(game)}
        if rivals.pop(player.pk, None) == outcomes:
            return
        agrees = outcomes in rivals.values()
        differs = any(result != outcomes for result in rivals.values())
        self._store_report(player, outcomes)
        result = result_phrase(game, outcomes)
        line = log_lines.AGREED if agrees else log_lines.DISPUTED if differs else log_lines.REPORTED
        self.log(line(game=game, result=result), player)

        others = [each for each in self.players() if each != player and each.user_id]
        if agrees and not differs:
            if not self.needs_everyone() or all(each.pk in rivals for each in others):
                self.settle(outcomes)
            return
        if differs and not game.disputed:
            game.disputed = True
            game.save()
            self.notify(self.club.organisers(), notices.DISPUTED, None, game=game)
        if not agrees:
            # Guests cannot confirm, so a table of them falls to the organisers.
            readers = others or [each for each in self.club.organisers() if each != player]
            kind = notices.CONTESTED if differs else notices.REPORTED
            self.notify(readers, kind, player, game=game, result=result)

    def confirm(self, player: Player, *, revision: int, report: int | None = None) -> None:
        """Agree to a report as a rival, or make it the result as an organiser.

        `revision` is the game's revision on the page that the player saw. `report` is the number
        of a report, and defaults to the latest.
        """
        game, is_organiser = self.game, self.club.is_organised_by(player)
        if not is_organiser:
            self.require_seat(player)
        chosen = self._report_numbered(report)
        outcomes = from_json(chosen.result) if chosen else None
        is_seen = game.revision == revision
        if game.has_result and outcomes == stored(game) and (is_seen or report):
            return
        if not is_seen or (chosen and game.status != Status.REPORTED):
            raise self._stale()
        if chosen is None or outcomes is None:
            raise Conflict("There is no such result to confirm.")
        if is_organiser:
            wording = log_lines.SETTLED_DISPUTE if game.disputed else log_lines.CONFIRMED
            self.log(wording(game=game, result=result_phrase(game, outcomes)), player)
            self.settle(outcomes)
        elif chosen.author == player:
            raise Forbidden("A rival or an organiser must confirm the result that you entered.")
        else:
            self.report(player, outcomes)

    # Organisers

    def set_result(
        self, actor: Player | None, outcomes: list[Outcome], version: int | None, reason: str
    ) -> None:
        """Decide a game in play, or correct a result."""
        game = self.game
        if game.has_result and outcomes == stored(game):
            return
        self.check_version(version)
        if not game.is_in_play:
            wording = log_lines.CORRECTED
        else:
            wording = log_lines.ADJUDICATED if game.is_online else log_lines.ENTERED_RESULT
        before = result_phrase(game) if game.has_result else "void"
        self.settle(outcomes)
        self.log(wording(game=game, result=result_phrase(game), before=before), actor, reason)

    def void(self, actor: Player | None, version: int | None, reason: str) -> None:
        if self.game.status != Status.VOID:
            self.check_version(version)
            self.log(log_lines.VOIDED(game=self.game), actor, reason)
            self.discard(reason)

    def restore(self, actor: Player | None, version: int | None, reason: str) -> None:
        self.check_version(version)
        if not (outcomes := self.earlier_result()):
            raise Conflict("This game has no earlier result to restore.")
        self.settle(outcomes)
        line = log_lines.RESTORED_RESULT(game=self.game, result=result_phrase(self.game))
        self.log(line, actor, reason)

    def check_version(self, seen: int | None) -> None:
        if seen is not None and seen != self.game.version:
            raise self._stale()

    def _report_numbered(self, number: int | None) -> BaseReport | None:
        reports: list[BaseReport] = list(self.game.reports.all())
        return next((each for each in reversed(reports) if number in (None, 0, each.number)), None)

    def _store_report(self, player: Player, outcomes: list[Outcome]) -> None:
        game = self.game
        last = game.reports.last()
        number = last.number + 1 if last else game.revision + 1
        game.reports.create(number=number, author=player, result=to_json(outcomes))
        if last is None or outcomes != stored(game):
            sides = list(game.sides.all())
            for side, outcome in zip(sides, outcomes, strict=True):
                side.place, side.score = outcome.place, outcome.score
            game.sides.bulk_update(sides, ["place", "score"])
            game.status, game.reporter = Status.REPORTED, player
            game.revision += 1
        game.version += 1
        game.save()

    def _stale(self) -> Conflict:
        """The error for a request that was made from an outdated page."""
        text = f"The result has changed since you saw it. {self._present_state()}"
        return Conflict(text, "stale")

    def _present_state(self) -> str:
        """A sentence on the game's current result or status, for error messages."""
        game = self.game
        result = ", ".join(map(render_phrase, result_phrase(game)))
        if game.has_result:
            return f"It is settled as: {result}."
        if game.status != Status.REPORTED:
            return f"The game is now: {Status(game.status).label.lower()}."
        dispute = ", which is disputed" if game.disputed else ""
        return f"{game.reporter} has reported: {result}{dispute}."
