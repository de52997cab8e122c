"""The notices of cardboard games that a competition's games do not have too."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic
from portal.accounts.notifications.wording import Wording

WITHDRAWN = NoticeKind(
    "cardboard.withdrawn",
    "{club}: {actor} took back the unconfirmed result of {game}.",
    email=False,
    topic=Topic.RESULTS,
)

# A line of a game's log.
DETAILS_CORRECTED = Wording("cardboard.log.details", "Corrected the characters or the score pad.")
