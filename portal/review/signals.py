from django.dispatch import Signal

review_requested = Signal()
"""Sent with `review` when it has joined the queue, before the transaction commits."""
