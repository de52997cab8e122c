from django.dispatch import Signal

players_merging = Signal()
"""Sent before `old` is deleted in a merge. Receivers move its rows to `new`, or raise Refusal."""

account_closing = Signal()
"""Sent before the account of `player` is deleted.

Receivers withdraw the player from what is under way, and delete their personal data.
"""

players_separated = Signal()
"""Sent once a merge of `old` into `new` is undone, and the rows are back with `old`.

Receivers recompute what they derive from those rows, or raise Refusal.
"""

personal_data_requested = Signal()
"""Sent when `player` downloads their data. Receivers return sections: see `personal_data`."""

notice_sent = Signal()
"""Sent by `NoticeKind.send` with the `kind`, an unsaved `draft`, `user_ids` and the `thread`.

The notifications app stores and delivers it.
"""

suspended_user_refused = Signal()
"""Sent with `request` when the suspended `user` gives the right password, and is turned away."""
