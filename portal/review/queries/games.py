"""Loads a record as a game that can be replayed."""

from bots import analysis
from engine import SetupError
from portal.core.exceptions import Forbidden
from portal.matches.models import Match
from portal.records.editions import load_edition
from portal.records.models import Record, Replay
from portal.records.replays import unpack_moves
from portal.review.models import Retry
from portal.review.replaying import RULES_CHANGED, PlayedGame, Unavailable
from portal.review.wording import seat_names


def require_unsealed(record: Record) -> None:
    """A review or a retry would give the deal away, so both open only when the seed does."""
    if record.is_hidden:
        raise Forbidden("Others are still playing this deal. It opens once it closes.", "sealed")


def played_game(record: Record) -> PlayedGame:
    """The record's deal and moves. Raises Unavailable if it has none."""
    replay = Replay.objects.defer("frames").filter(record=record).first()
    if replay is None or record.edition_id is None or not record.seed:
        raise Unavailable("This game was not played on the site, so its moves are not known.")
    if not (moves := unpack_moves(replay)):
        raise Unavailable("This game ended before anyone had moved.")
    if not analysis.supports(record.game):
        raise Unavailable(f"The site cannot judge the moves of {record.rules.title}.")
    try:
        start = record.rules.new(
            record.seat_count,
            int(record.seed, 16),
            options=record.options,
            edition=load_edition(record.edition_id),
        )
    except SetupError:
        raise Unavailable(f"{RULES_CHANGED}its set-up is no longer allowed.") from None
    return PlayedGame(record.game, start, moves, _scores_as_played(record))


def names_in(record: Record) -> list[str]:
    return seat_names(each.player for each in record.placings.select_related("player"))


def retry_of(game: Match | Record) -> Retry | None:
    """Where a match or a record was taken up from, if it was."""
    if not game.retried:
        return None
    link = "match" if isinstance(game, Match) else "match__record"
    return Retry.objects.filter(**{link: game}).select_related("record").first()


def _scores_as_played(record: Record) -> tuple[int, ...] | None:
    """The scores that the moves led to, whatever an organiser has made of them since."""
    scores = [seat["score"] for seat in record.as_played]
    if record.source == Record.Source.ONLINE:
        scores = [placing.score for placing in record.placings.all()]
    return tuple(scores) if scores and None not in scores else None
