"""The notices of club nights. A time is in words, as the clocks at the night's place show it."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

PLANNED = NoticeKind("nights.planned", "{club} meets for {name}: {when}. Are you coming?")
SERIES_CHANGED = NoticeKind(
    "nights.series_changed", "{club}: {name} has changed. It is now: {when}."
)
SERIES_ENDED = NoticeKind("nights.series_ended", "{club}: {name} will no longer take place.")
MOVED = NoticeKind("nights.moved", "{club}: {night} is moved to {when}.")
CALLED_OFF = NoticeKind("nights.called_off", "{club}: {night} is called off.")
BACK_ON = NoticeKind("nights.back_on", "{club}: {name} is on again: {when}.")

PLACE_FREE = NoticeKind("nights.place_free", "{club}: a place at {night} came free, and is yours.")
ANSWERED_FOR = NoticeKind(
    "nights.answered_for", "{club}: {actor} answered “{reply}” for you to {night}.", email=False
)
REMINDER = NoticeKind(
    "nights.reminder",
    "{club}: {name} is on {when}. You answered “{reply}”.",
    topic=Topic.REMINDERS,
)
UNANSWERED = NoticeKind(
    "nights.unanswered", "{club}: {name} is on {when}. Are you coming?", email=False
)
