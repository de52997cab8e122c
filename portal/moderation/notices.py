"""The kinds of notice about reports and sanctions. None names the reporter or the staff member."""

from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.notifications.wording import Wording

# To staff, and to the reporter
REPORTED = NoticeKind("moderation.reported", "There are new reports for staff to look at.")
CLOSED = NoticeKind("moderation.closed", "Staff have dealt with your report. Thank you.")

# To the player concerned
WARNED = NoticeKind("moderation.warned", "A warning from staff: {reason}")
SILENCED = NoticeKind("moderation.silenced", "Staff have silenced you in chat {term}: {reason}")
SUSPENDED = NoticeKind("moderation.suspended", "Staff have suspended your account {term}: {reason}")
LIFTED = NoticeKind("moderation.lifted", "Staff have lifted your {kind}: {reason}")

UNTIL = Wording("moderation.until", "until {when}")
INDEFINITELY = Wording("moderation.indefinitely", "until further notice")
