from django.dispatch import Signal

players_merging = Signal()
"""`old` is about to be deleted: move what points at it to `new`, or raise a Refusal."""

account_closing = Signal()
"""`player` is about to lose their account and name: withdraw them, and forget what is personal."""
