"""What a result means for a cardboard game. The rules that lead to one are a competition's."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from portal.accounts.models import Player
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Phrase, render_phrase
from portal.cardboard.models import CardboardGame, CardboardSide
from portal.cardboard.queries import imported_twin
from portal.cardboard.services.validation import SeatEntry
from portal.clubs.services import discord
from portal.competitions import notices
from portal.competitions.outcomes import Outcome, stored, to_json
from portal.competitions.services.scoresheets import Scoresheet
from portal.competitions.services.steps.announcements import result_phrase
from portal.core.exceptions import Conflict
from portal.imports.models import ImportedGame
from portal.records import services as records
from portal.records.models import Placing, Record

Status = CardboardGame.Status


class CardboardSheet(Scoresheet[CardboardGame]):
    def __init__(self, game: CardboardGame) -> None:
        super().__init__(game, game.club)

    def settle(self, outcomes: Sequence[Outcome]) -> None:
        kind = notices.RESULT if self.game.is_in_play else notices.RESULT_CORRECTED
        self._store(Status.FINISHED, outcomes)
        self.game.voided_result = []
        self.write_record()
        self._announce(kind, result_phrase(self.game))

    def discard(self, reason: str) -> None:
        game = self.game
        game.voided_result = [] if game.status == Status.PLAYING else to_json(stored(game))
        self._store(Status.VOID, [Outcome(None) for _ in game.sides.all()])
        game.save()
        if game.record:
            records.void_for_club(game.record, reason or "Voided by an organiser")
        self._announce(notices.RESULT, "void")

    def log(self, line: Phrase, actor: Player | None, reason: str = "") -> None:
        self.game.log.create(kind=line.kind, values=line.values, actor=actor, reason=reason)

    def notify(
        self, readers: Iterable[Player], kind: NoticeKind, actor: Player | None, **values: object
    ) -> None:
        path, fallback = self.game.get_absolute_url(), self.club.get_absolute_url()
        # These notices begin with the name of a competition, for which the club's stands in.
        kind.send(readers, path, actor=actor, fallback=fallback, competition=self.club, **values)

    def needs_everyone(self) -> bool:
        """With no organiser to correct it, two players must not settle a third one's result."""
        return not self.club.organisers().exists()

    def may_report(self, player: Player | None) -> bool:
        has_part = player is not None and player in [*self.players(), self.game.maker]
        return has_part and self.club.has_member(player)

    def players(self) -> list[Player]:
        """Includes anyone who is said not to have played, so that they can dispute it."""
        return [side.player for side in self.game.sides.all()]

    def store_details(self, seats: Sequence[SeatEntry]) -> bool:
        """Keep the characters and score pads that were entered. Returns whether any is new."""
        changed = []
        for side, seat in zip(self.game.sides.all(), seats, strict=True):
            character = side.character if seat.character is None else seat.character
            details = character, dict(seat.breakdown) or side.breakdown
            if details != (side.character, side.breakdown):
                side.character, side.breakdown = details
                changed.append(side)
        CardboardSide.objects.bulk_update(changed, ["character", "breakdown"])
        return bool(changed)

    def write_record(self) -> None:
        """Create or correct the record. If a file has brought the game in meanwhile, take that."""
        game, placings = self.game, self._placings()
        if game.record is None and (twin := imported_twin(game)):
            ImportedGame.objects.filter(record=twin).delete()  # It now outlasts that import.
            characters = dict(twin.placings.values_list("player", "character"))
            for placing in placings:
                placing.character = placing.character or characters[placing.player_id]
            game.record = twin
        if game.record is None:
            record = Record(game=game.game, club=game.club, source=Record.Source.TABLE)
            record.rated, record.played_at = game.rated, game.played_at
            [game.record] = records.create_records([records.RecordDraft(record, placings)])
        else:
            if game.record.void_for_club:
                records.restore_for_club(game.record)
            records.correct_record(game.record, placings)
        game.save()

    def _placings(self) -> list[Placing]:
        placed = [(side, side.place) for side in self.game.sides.all() if side.place]
        return [
            Placing(
                seat=seat,
                player=side.player,
                place=place,
                score=side.score,
                character=side.character,
                breakdown=side.breakdown if self.game.has_score_pad else {},
            )
            for seat, (side, place) in enumerate(placed)
        ]

    def _store(self, status: str, outcomes: Sequence[Outcome]) -> None:
        game, sides = self.game, list(self.game.sides.all())
        for side, outcome in zip(sides, outcomes, strict=True):
            side.place, side.score = outcome.place, outcome.score
            side.absent = status == Status.FINISHED and outcome.place is None
        CardboardSide.objects.bulk_update(sides, ["place", "score", "absent"])
        game.status, game.version = status, game.version + 1

    def _announce(self, kind: NoticeKind, result: object) -> None:
        self.notify(self.players(), kind, None, game=self.game, result=result)
        line = render_phrase(kind(competition="", game=self.game, result=result)).removeprefix(": ")
        discord.post(self.club, f"{self.club}: result", [line], self.game.get_absolute_url())


@contextmanager
def locked(game: CardboardGame) -> Iterator[CardboardSheet]:
    """Read the game again under its row lock, and yield its scoresheet."""
    with transaction.atomic():
        if not CardboardGame.objects.select_for_update(no_key=True).filter(pk=game.pk).exists():
            raise Conflict("This game has been taken back.")
        yield CardboardSheet(CardboardGame.objects.listed().get(pk=game.pk))
