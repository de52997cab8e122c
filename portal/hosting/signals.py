from django.dispatch import Signal

site_starting = Signal()
"""Sent by each `serve` process, once the database is migrated and before the first request."""
