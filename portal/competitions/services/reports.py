"""Players' reports of a competition's games over the table. `scoresheets` has the rules."""

from collections.abc import Iterable, Sequence

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Phrase
from portal.competitions.models import Competition, Fixture
from portal.competitions.outcomes import Outcome, is_rival_report_lost
from portal.competitions.services.claims import Claim, outcomes_of
from portal.competitions.services.lifecycle import locked
from portal.competitions.services.scoresheets import Scoresheet
from portal.competitions.services.steps import announcements, fixtures
from portal.competitions.services.steps.recording import outcomes_as_played
from portal.core.exceptions import Conflict, Refusal


class FixtureSheet(Scoresheet[Fixture]):
    """The result of a fixture. To change it, pass the instance of `competition` that is locked."""

    def __init__(self, competition: Competition, fixture: Fixture) -> None:
        super().__init__(fixture, competition.club)
        self.competition = competition

    def settle(self, outcomes: Sequence[Outcome]) -> None:
        fixtures.settle(self.competition, self.game, outcomes)

    def discard(self, reason: str) -> None:
        fixtures.void(self.competition, self.game, reason)

    def log(self, line: Phrase, actor: Player | None, reason: str = "") -> None:
        announcements.log(self.competition, line, actor, about=self.game, reason=reason)

    def notify(
        self, readers: Iterable[Player], kind: NoticeKind, actor: Player | None, **values: object
    ) -> None:
        announcements.notify(
            self.competition, readers, kind, about=self.game, actor=actor, **values
        )

    def needs_everyone(self) -> bool:
        return is_rival_report_lost(self.game)

    def earlier_result(self) -> list[Outcome]:
        """Besides a voided result, that of an online game before an organiser corrected it."""
        fixture = self.game
        if not (fixture.has_result and fixture.record and fixture.record.as_played):
            return super().earlier_result()
        played = dict(zip(fixture.seated(), outcomes_as_played(fixture.record), strict=True))
        return [played.get(side, Outcome(None)) for side in fixture.sides.all()]


def report(fixture: Fixture, player: Player, *, seats: Sequence[Claim]) -> None:
    """Enter a result. A rival who enters the same one confirms it; a different one disputes it."""
    competition = fixture.competition
    with locked(competition):
        sheet = FixtureSheet(competition, reread(fixture))
        sheet.require_seat(player)
        if not competition.over_the_table:
            raise Refusal("A game that is played here reports its own result.")
        sheet.require_in_play()
        sheet.report(player, outcomes_of(sheet.game, seats))


def confirm(fixture: Fixture, player: Player, *, revision: int, report: int | None = None) -> None:
    """Agree to a report as a rival, or make it the result as an organiser."""
    competition = fixture.competition
    with locked(competition):
        FixtureSheet(competition, reread(fixture)).confirm(player, revision=revision, report=report)


def reread(fixture: Fixture) -> Fixture:
    """Fetch the fixture again under the lock. Refuses if a new pairing has deleted it."""
    found = fixture.competition.fixtures.listed().filter(pk=fixture.pk).first()
    if found is None:
        raise Conflict("This game has been paired again.")
    return found


def require_seat(fixture: Fixture, player: Player | None) -> None:
    FixtureSheet(fixture.competition, fixture).require_seat(player)
