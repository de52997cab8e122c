"""The kinds of notice that players are sent about their standing requests."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

MATCHED = NoticeKind(
    "seeks.matched", "Your game of {game} with {rivals} has begun.", topic=Topic.STARTS
)
STOPPED = NoticeKind(
    "seeks.stopped",
    "Your request for {seek} has stopped, since you ran out of time in one of its games,"
    " or left one as it began.",
)
LAPSED = NoticeKind(
    "seeks.lapsed", "Your request for {seek} has ended, since you were away for {days} days."
)
