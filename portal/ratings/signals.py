from django.dispatch import Signal

ratings_changed = Signal()
"""Sent with `record_ids`, inside the transaction that rated or re-rated those games."""
