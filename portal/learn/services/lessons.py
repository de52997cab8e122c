"""Starts guided games, and tells how far they have got.

A guided game is an ordinary private match on the script's seed, which no player can choose. Its
moves say where in the script it stands, so nothing else is stored.
"""

from django.db import transaction

from engine import Move
from engine.lessons import LEARNER, Lesson
from games import AnyGame
from portal.accounts.models import Player
from portal.core.exceptions import Refusal
from portal.matches.models import STAND_IN_LEVEL, Match
from portal.matches.runtime import LiveMatch
from portal.matches.services import seating
from portal.matches.services.locking import locked
from portal.records.editions import store_edition


def lesson_of(match: Match) -> Lesson | None:
    """The script on whose deal a match is played, if any."""
    lesson = match.rules.lesson
    return lesson if lesson and match.seed == lesson.hex_seed and not match.retried else None


def moves_on_script(match: Match) -> list[tuple[int, str]] | None:
    """The moves of a guided game so far. None for another game, or one that has left its script."""
    lesson = lesson_of(match)
    if lesson is None or match.status != Match.Status.PLAYING:
        return None
    steps = match.steps.exclude(seat=None).values_list("seat", "move")
    made = [(seat or 0, move) for seat, move in steps[: len(lesson.moves) + 1]]
    return made if lesson.is_followed_by(made) else None


def unfinished(player: Player | None, game: AnyGame) -> Match | None:
    """The player's latest guided game, if its script still has moves to make."""
    if player is None or game.lesson is None:
        return None
    playing = Match.objects.under_way().filter(game=game.name, seats__player=player)
    match = playing.filter(seed=game.lesson.hex_seed, retried=False).order_by("pk").last()
    made = moves_on_script(match) if match else None
    return match if made is not None and len(made) < len(game.lesson.moves) else None


@transaction.atomic
def start_or_resume(player: Player, game: AnyGame) -> Match:
    """Return to the player's unfinished guided game, or deal one and make its set-up moves."""
    lesson = game.lesson
    if lesson is None:
        raise Refusal(f"{game.title} has no guided game.")
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)  # Two tabs get one game.
    if match := unfinished(player, game):
        return match
    terms = seating.Terms(
        game,
        private=True,
        options=dict.fromkeys(lesson.options, True),
        edition=store_edition(game, game.editions[lesson.edition], rated=True),
        seed=lesson.seed,
    )
    rivals = [Player.objects.bot(STAND_IN_LEVEL) for _ in range(1, lesson.seats)]
    with locked(seating.open_table(player, [player, *rivals], terms).match.pk) as table:
        for move in lesson.opening:
            table.play(table.seats[LEARNER], move)
        table.set_barrier()
    return table.match


def scripted_plan(table: LiveMatch, seat: int) -> list[Move] | None:
    """A rival's next move while the script lasts: none out of turn. After that, None."""
    lesson, made = lesson_of(table.match), moves_on_script(table.match)
    if lesson is None or made is None or len(made) == len(lesson.moves):
        return None
    due = lesson.moves[len(made)]
    plan = [move for move in table.state.legal_moves(seat) if (seat, move.id) == due]
    return plan if plan or seat not in table.state.to_act() else None
