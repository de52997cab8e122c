"""The organiser's actions as pages. Each has one form, and is offered only when it applies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from portal.accounts.models import Player
from portal.competitions import challenges, entries, pairings, remedies, roster, setup
from portal.competitions.models import Competition, Fixture
from portal.competitions.pages import forms
from portal.competitions.running import waiting_round
from portal.refusals import Forbidden, Refusal

S = TypeVar("S", Competition, Fixture)


@dataclass(frozen=True, slots=True)
class Action(Generic[S]):
    title: str
    explanation: str
    form: type[forms.ActionForm]
    run: Callable[..., object]
    applies: Callable[[S], object]
    is_grave: bool = False


def _can_pair_again(competition: Competition) -> bool:
    return competition.is_running and pairings.next_unplayed_round(competition) is not None


def _has_guests_on_the_ladder(ladder: Competition) -> bool:
    guests = ladder.entries.active().filter(player__kind=Player.Kind.GUEST)
    return ladder.is_ladder and ladder.is_running and guests.exists()


COMPETITION_ACTIONS: dict[str, Action[Competition]] = {
    "start": Action(
        "Start now",
        "Entries close, the players are seeded and told, and the first games begin.",
        forms.StartForm,
        setup.start_now,
        lambda competition: competition.is_open,
    ),
    "begin": Action(
        "Begin the round now",
        "Cut the break short. The players are told, and the round's games begin.",
        forms.ActionForm,
        setup.start_now,
        waiting_round,
    ),
    "add": Action(
        "Add a player",
        "Enter someone, even past the cap or after the start. "
        "Rounds that they have missed earn nothing.",
        forms.AddEntrantForm,
        entries.add_entrant,
        lambda competition: not competition.is_over,
    ),
    "roster": Action(
        "Enter a roster",
        "Paste a list of names, to enter them all at once.",
        forms.RosterForm,
        roster.enter_roster,
        lambda competition: competition.takes_entries,
    ),
    "divisions": Action(
        "Edit the divisions",
        "Choose a division for anyone. The others shift to keep the sizes even.",
        forms.DivisionsForm,
        roster.place_by_hand,
        lambda competition: competition.is_league and competition.is_open,
    ),
    "guest-challenge": Action(
        "Challenge for a guest",
        "A guest has no account to challenge from, so you do it for them.",
        forms.GuestChallengeForm,
        challenges.challenge,
        _has_guests_on_the_ladder,
    ),
    "withdraw": Action(
        "Withdraw a player",
        "They forfeit any game in play, and those to come. Their results so far stand.",
        forms.WithdrawForm,
        entries.withdraw,
        lambda competition: not competition.is_over,
    ),
    "pause": Action(
        "Pause the clocks",
        "Every clock and deadline stands still, and no round begins. Moves can still be made.",
        forms.ReasonForm,
        remedies.pause,
        lambda competition: competition.is_running and not competition.paused_at,
    ),
    "resume": Action(
        "Restart the clocks",
        "Deadlines move back by as long as the pause lasted.",
        forms.ReasonForm,
        remedies.resume,
        lambda competition: competition.paused_at,
    ),
    "extend": Action(
        "Extend the deadline",
        "Give more time to every game in play.",
        forms.ExtendForm,
        remedies.extend,
        lambda competition: competition.is_running,
    ),
    "redraw": Action(
        "Pair the round again",
        "Draw the next round that has not begun afresh, from the present players and results.",
        forms.ReasonForm,
        remedies.redraw,
        _can_pair_again,
    ),
    "swap": Action(
        "Exchange two seats",
        "Two players change places in the next round that has not begun.",
        forms.SwapForm,
        remedies.swap,
        _can_pair_again,
    ),
    "close": Action(
        "Close the ladder",
        "It takes no more challenges, and finishes when the games in play have.",
        forms.ReasonForm,
        setup.close_ladder,
        lambda competition: competition.is_ladder and competition.is_running,
        is_grave=True,
    ),
    "cancel": Action(
        "Cancel it",
        "Games in play are called off, and finished ones keep their records. This is final.",
        forms.ReasonForm,
        setup.cancel,
        lambda competition: not competition.is_over,
        is_grave=True,
    ),
}

FIXTURE_ACTIONS: dict[str, Action[Fixture]] = {
    "result": Action(
        "Set the result",
        "Enter, adjudicate or correct it. A game in play ends, and standings and ratings follow. "
        "A later round that has begun stays as it was paired.",
        forms.ResultForm,
        remedies.set_result,
        lambda fixture: fixture.is_in_play or fixture.finished_at,
    ),
    "substitute": Action(
        "Put in a substitute",
        "The seat's points still go to its entrant. The game is not rated for either of them.",
        forms.SubstituteForm,
        remedies.substitute,
        lambda fixture: fixture.status == Fixture.Status.PLAYING,
    ),
    "extend": Action(
        "Extend the deadline",
        "Give this game more time.",
        forms.ExtendForm,
        remedies.extend,
        lambda fixture: fixture.is_pending and fixture.deadline,
    ),
    "void": Action(
        "Void the game",
        "It counts for nothing, in the standings or in any rating.",
        forms.ReasonForm,
        remedies.void,
        lambda fixture: fixture.is_in_play or fixture.has_result,
        is_grave=True,
    ),
}


def offered(actions: Mapping[str, Action[S]], subject: S) -> dict[str, Action[S]]:
    return {name: action for name, action in actions.items() if action.applies(subject)}


def attempt(
    form: forms.ActionForm, run: Callable[..., object], subject: Any, actor: Player | None
) -> bool:
    """Run an action from its form. A refusal is shown on the form, so nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        run(subject, actor, **form.arguments())
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
    return not form.errors
