from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

ANNOUNCED = NoticeKind("clubhouse.announced", "{club} announces: {text}", topic=Topic.CLUBS)
GAMES_OWED = NoticeKind(
    "clubhouse.games_owed",
    "{actor} reminds you that {club} is waiting for you in {count:game/games}.",
    topic=Topic.REMINDERS,
)
