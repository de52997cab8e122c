from django.dispatch import Signal

records_changed = Signal()
"""Sent with `records` inside the transaction that creates, corrects or voids them.

A receiver should only store what needs recomputing, and queue a task to do it. Records are voided
before they are deleted, so receivers hear of deletions too.
"""

rebuild_requested = Signal()
"""Asks each app to recompute all that it derives from records, in the order of INSTALLED_APPS."""
