"""The notices sent to a player when staff void their game, bar them or lift the bar."""

from portal.accounts.notifications.kinds import NoticeKind

VOIDED = NoticeKind("solo.voided", "Staff voided your game of {game}: {reason}")
BARRED = NoticeKind("solo.barred", "Staff barred you from the solo boards: {reason}")
UNBARRED = NoticeKind("solo.unbarred", "Staff let you back on the solo boards: {reason}")
