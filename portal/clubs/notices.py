"""The kinds of notice that clubs send. `portal.accounts.notifications` explains how to add one."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.topics import Topic

# To the person concerned
INVITED = NoticeKind(
    "clubs.invited",
    "{actor} invites you to join {club}.",
    topic=Topic.INVITATIONS,
    unsolicited=True,
)
WITHDRAWN = NoticeKind(
    "clubs.withdrawn", "Your invitation from {club} is withdrawn.", email=False, unsolicited=True
)
REMOVED = NoticeKind("clubs.removed", "An organiser removed you from {club}.")
BANNED = NoticeKind("clubs.banned", "An organiser banned you from {club}. {reason}")
UNBANNED = NoticeKind("clubs.unbanned", "Your ban from {club} is lifted.", unsolicited=True)
RESTORED = NoticeKind("clubs.restored", "An organiser put you back in {club}.")
PROMOTED = NoticeKind("clubs.promoted", "You are now an organiser of {club}.")
DEMOTED = NoticeKind("clubs.demoted", "{actor} ended your role as an organiser of {club}.")
MERGE_ASKED = NoticeKind(
    "clubs.merge_asked",
    "{actor} asks whether you are the guest {guest} of {club}, whose games would become yours.",
    unsolicited=True,
)
MERGE_UNDONE = NoticeKind(
    "clubs.merge_undone", "{actor} gave the games of {guest} in {club} back to that guest."
)

# To members
RENAMED = NoticeKind("clubs.renamed", "{actor} renamed {before} to {club}.", email=False)
MADE_PUBLIC = NoticeKind("clubs.made_public", "{actor} made {club} public: anyone can look in.")
MADE_PRIVATE = NoticeKind("clubs.made_private", "{actor} made {club} private.", email=False)
DELETED = NoticeKind("clubs.deleted", "{actor} deleted the club {club}.", email=False)

# To organisers
JOINED = NoticeKind("clubs.joined", "{actor} joined {club}.", email=False)
LEFT = NoticeKind("clubs.left", "{actor} left {club}.", email=False)
STEPPED_DOWN = NoticeKind("clubs.stepped_down", "{actor} no longer organises {club}.", email=False)
DECLINED = NoticeKind("clubs.declined", "{actor} declined to join {club}.", email=False)
CLAIMED = NoticeKind("clubs.claimed", "{actor} took over the games of {guest} in {club}.")
DISOWNED = NoticeKind("clubs.disowned", "{actor} is not the guest {guest} of {club}.", email=False)
POSTS_FAIL = NoticeKind("clubs.posts_fail", "The news of {club} did not reach Discord. {fault}")
