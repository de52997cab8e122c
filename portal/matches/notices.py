"""The kinds of notice that players are sent about their matches."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

YOUR_TURN = NoticeKind(
    "matches.your_turn", "It is your turn in {game}, against {rivals}.", topic=Topic.TURNS
)
YOUR_SOLO_TURN = NoticeKind(
    "matches.your_solo_turn", "It is your turn in your solo game of {game}.", topic=Topic.TURNS
)
INVITED = NoticeKind(
    "matches.invited",
    "{actor} invites you to play {game}.",
    topic=Topic.INVITATIONS,
    unsolicited=True,
)
REMATCH = NoticeKind(
    "matches.rematch",
    "{actor} offers you a rematch of {game}.",
    topic=Topic.INVITATIONS,
    unsolicited=True,
)
DECLINED = NoticeKind(
    "matches.declined", "{actor} will not play at your table, so that seat is open.", email=False
)
REPLACED = NoticeKind(
    "matches.replaced",
    "{actor} stopped waiting, and gave your seat at {game} to a bot.",
    email=False,
)
CLOSED = NoticeKind(
    "matches.closed", "{actor} closed the table of {game} before it began.", email=False
)
UNFILLED = NoticeKind(
    "matches.unfilled", "Your table of {game} did not fill, and was cleared away.", email=False
)
BEGUN = NoticeKind(
    "matches.begun", "Your table of {game} is full, and the game has begun.", topic=Topic.STARTS
)
RIVAL_LEFT = NoticeKind(
    "matches.rival_left", "{actor} has left your game of {game}. A bot plays on.", email=False
)
ABORTED = NoticeKind(
    "matches.aborted", "{actor} left your game of {game} as it began, so it is aborted."
)
TURN_COVERED = NoticeKind(
    "matches.turn_covered",
    "You ran out of time in {game}. A bot played your turn. Next time it keeps the seat.",
)
TIMED_OUT = NoticeKind(
    "matches.timed_out", "You ran out of time in {game}. You are out of the game."
)
AWAY_TOO_LONG = NoticeKind(
    "matches.away_too_long", "You made no move in {game} for {days} days. You are out of the game."
)
ORDER_LAPSED = NoticeKind("matches.order_lapsed", "An order of yours lapsed. {reason}", email=False)
PLAN_LAPSED = NoticeKind("matches.plan_lapsed", "Your plan in {game} lapsed. {reason}", email=False)
NUDGED = NoticeKind(
    "matches.nudged",
    "{actor} is waiting for your move in {game}.",
    unsolicited=True,
    topic=Topic.REMINDERS,
)
LOW_CLOCK = NoticeKind(
    "matches.low_clock", "You have about {hours} h left to move in {game}.", topic=Topic.REMINDERS
)
ENDED = NoticeKind("matches.ended", "Your game of {game} has ended.", topic=Topic.RESULTS)
