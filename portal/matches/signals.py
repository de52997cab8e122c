from django.dispatch import Signal

table_changed = Signal()
"""`table` was saved. It is sent inside the transaction."""

match_ended = Signal()
"""`match` was finished, with its record, or aborted. It is sent inside the transaction."""
