from django.dispatch import Signal

records_changed = Signal()
"""`records` were made, corrected or voided. It is sent inside that transaction.

A receiver notes what it owes and hints a task. Records are voided before they are deleted.
"""

rebuilding = Signal()
"""Recompute everything from the records. Receivers run in the order of INSTALLED_APPS."""
