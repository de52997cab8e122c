from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Wording

ABSENT = NoticeKind(
    "houseclub.absent",
    "{competition}: You have been away for {days} days, so you are off the ladder. "
    "You can join again on its page.",
)
LOG_ABSENT = Wording("houseclub.log.absent", "{player} was away for {days} days, and dropped out.")
