"""The catalogue of an organiser's actions. Each gets a route, a page with a form, and a card."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from portal.accounts.models import Player
from portal.competitions.forms.actions import (
    ActionForm,
    AddEntrantForm,
    DivisionsForm,
    ExtendForm,
    GuestChallengeForm,
    ReasonForm,
    RosterForm,
    StartForm,
    SubstituteForm,
    SwapForm,
    WithdrawForm,
)
from portal.competitions.forms.deals import AttemptForm, CloseDealForm
from portal.competitions.forms.results import ResultForm, RulingForm
from portal.competitions.models import Competition, Fixture
from portal.competitions.queries.lookups import ended_by_withdrawal
from portal.competitions.services import (
    cancelling,
    challenges,
    deals,
    entries,
    moderation,
    roster,
    rulings,
    setup,
)
from portal.competitions.services.steps import pairings
from portal.core.exceptions import Forbidden, Refusal

S = TypeVar("S", Competition, Fixture)


@dataclass(frozen=True, slots=True)
class Action(Generic[S]):
    """`run` is the service function, and `applies` says whether to offer it just now."""

    title: str
    explanation: str
    form: type[ActionForm]
    run: Callable[..., object]
    applies: Callable[[S], object]
    is_dangerous: bool = False


def _can_pair_again(competition: Competition) -> bool:
    return competition.is_running and pairings.next_unplayed_round(competition) is not None


def _is_cancelled(competition: Competition) -> bool:
    return competition.status == Competition.Status.CANCELLED


def _has_guests_on_the_ladder(ladder: Competition) -> bool:
    guests = ladder.entries.active().filter(player__kind=Player.Kind.GUEST)
    return ladder.format.has_challenges and ladder.is_running and guests.exists()


COMPETITION_ACTIONS: dict[str, Action[Competition]] = {
    "start": Action(
        "Start now",
        "Entries close, the players are seeded and told, and the first games begin.",
        StartForm,
        setup.start_now,
        lambda competition: competition.is_open,
    ),
    "begin": Action(
        "Begin the round now",
        "Cut the break short. The players are told, and the round's games begin.",
        ActionForm,
        setup.start_now,
        Competition.waiting_round,
    ),
    "add": Action(
        "Add a player",
        "Enter someone, even past the cap or after the start. "
        "Rounds that they have missed earn nothing.",
        AddEntrantForm,
        entries.add_entrant,
        lambda competition: not competition.is_over or ended_by_withdrawal(competition).exists(),
    ),
    "roster": Action(
        "Enter a roster",
        "Paste a list of names, to enter them all at once.",
        RosterForm,
        roster.enter_roster,
        lambda competition: competition.takes_entries,
    ),
    "divisions": Action(
        "Edit the divisions",
        "Choose a division for anyone. The others shift to keep the sizes even.",
        DivisionsForm,
        roster.place_by_hand,
        lambda competition: competition.format.has_divisions and competition.is_open,
    ),
    "guest-challenge": Action(
        "Challenge for a guest",
        "A guest has no account to challenge from, so you do it for them.",
        GuestChallengeForm,
        challenges.challenge,
        _has_guests_on_the_ladder,
    ),
    "withdraw": Action(
        "Withdraw a player",
        "They forfeit any game in play, and those to come. Their results so far stand.",
        WithdrawForm,
        entries.withdraw,
        lambda competition: not competition.is_over,
    ),
    "pause": Action(
        "Pause the clocks",
        "Every clock and deadline stands still, and no round begins. Moves can still be made.",
        ReasonForm,
        moderation.pause,
        lambda competition: competition.is_running and not competition.paused_at,
    ),
    "resume": Action(
        "Restart the clocks",
        "Deadlines move back by as long as the pause lasted.",
        ReasonForm,
        moderation.resume,
        lambda competition: competition.paused_at,
    ),
    "extend": Action(
        "Extend the deadline",
        "Give more time to every game in play.",
        ExtendForm,
        moderation.extend,
        lambda competition: competition.is_running,
    ),
    "retract-extension": Action(
        "Take back the extra time",
        "Each extended deadline returns to what it was, but leaves time for a warning.",
        ReasonForm,
        moderation.retract_extension,
        lambda competition: moderation.extended_games(competition).exists(),
    ),
    "redraw": Action(
        "Pair the round again",
        "Draw the next round that has not begun afresh, from the present players and results.",
        ReasonForm,
        moderation.redraw,
        _can_pair_again,
    ),
    "swap": Action(
        "Exchange two seats",
        "Two players change places in the next round that has not begun.",
        SwapForm,
        moderation.swap,
        _can_pair_again,
    ),
    "close": Action(
        "Close the ladder",
        "It takes no more challenges, and finishes when the games in play have.",
        ReasonForm,
        setup.close_ladder,
        lambda competition: competition.format.has_set_end and competition.is_running,
        is_dangerous=True,
    ),
    "close-deal": Action(
        "Close the deal now",
        "Unfinished games end without a score, and everyone's games are shown. "
        "This cannot be taken back.",
        CloseDealForm,
        deals.close_deal,
        lambda competition: competition.is_running and competition.deals.open().exists(),
        is_dangerous=True,
    ),
    "void-attempt": Action(
        "Void a game",
        "A player's game at a closed deal is scored as if they had not played it.",
        AttemptForm,
        deals.void_attempt,
        lambda competition: competition.deals.closed().exists(),
        is_dangerous=True,
    ),
    "restore-attempt": Action(
        "Restore a voided game",
        "Its score counts again.",
        AttemptForm,
        deals.restore_attempt,
        lambda competition: competition.deals.filter(
            attempts__match__record__void_for_club=True
        ).exists(),
    ),
    "cancel": Action(
        "Cancel it",
        "Games in play are called off, and finished ones keep their records.",
        ReasonForm,
        cancelling.cancel,
        lambda competition: not competition.is_over,
        is_dangerous=True,
    ),
    "restore": Action(
        "Take back the cancellation",
        "It goes on from where it was. The games that were called off start afresh.",
        ReasonForm,
        cancelling.restore,
        _is_cancelled,
    ),
    "next-season": Action(
        "Open the next season",
        "This season's players are asked whether they are playing again.",
        ActionForm,
        setup.open_next_season,
        setup.can_open_next_season,
    ),
}

FIXTURE_ACTIONS: dict[str, Action[Fixture]] = {
    "result": Action(
        "Set the result",
        "Enter, adjudicate or correct it. A game in play ends, and the standings and the club's "
        "ratings follow, but not the site's. A later round that has begun stays as it was paired.",
        ResultForm,
        rulings.set_result,
        lambda fixture: fixture.is_in_play or fixture.finished_at,
    ),
    "substitute": Action(
        "Put in a substitute",
        "The seat's points still go to its entrant. The game is not rated for either of them. "
        "The entrant can be put back in the same way.",
        SubstituteForm,
        moderation.substitute,
        lambda fixture: fixture.status == Fixture.Status.PLAYING,
    ),
    "extend": Action(
        "Extend the deadline",
        "Give this game more time.",
        ExtendForm,
        moderation.extend,
        lambda fixture: fixture.is_pending and fixture.deadline,
    ),
    "retract-extension": Action(
        "Take back the extra time",
        "The deadline returns to what it was, but leaves time for a warning.",
        ReasonForm,
        moderation.retract_extension,
        lambda fixture: moderation.extended_games(fixture).exists(),
    ),
    "restore": Action(
        "Restore the result",
        "Take back the voiding, or the corrections of a game that was played here.",
        RulingForm,
        rulings.restore,
        rulings.result_to_restore,
    ),
    "replay": Action(
        "Have it played again",
        "Set aside a forfeit, a voiding or a result. The game starts afresh, with a new deadline.",
        RulingForm,
        rulings.replay,
        lambda fixture: fixture.finished_at and not _is_cancelled(fixture.competition),
        is_dangerous=True,
    ),
    "void": Action(
        "Void the game",
        "It counts for nothing in the standings or the club's ratings. "
        "If it was played to its end here, the site's ratings still count it.",
        RulingForm,
        rulings.void,
        lambda fixture: fixture.is_in_play or fixture.has_result,
        is_dangerous=True,
    ),
}


def offered(actions: Mapping[str, Action[S]], subject: S) -> dict[str, Action[S]]:
    return {name: action for name, action in actions.items() if action.applies(subject)}


def attempt(
    form: ActionForm, run: Callable[..., object], subject: Any, actor: Player | None
) -> bool:
    """Run an action from its form. A refusal is shown on the form, so nothing typed is lost."""
    if not form.is_valid():
        return False
    try:
        form.take_result(run(subject, actor, **form.arguments()))
    except Forbidden:
        raise
    except Refusal as refusal:
        form.show_refusal(refusal)
    return not form.errors
