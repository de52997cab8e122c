from django.dispatch import Signal

match_changed = Signal()
"""Sent with `table`, a LiveMatch, after it is saved and before the transaction commits."""

match_ended = Signal()
"""Sent with `match` when it has finished or been aborted, before the transaction commits."""

bot_planning = Signal()
"""Sent with `table` and the number of a `seat`, outside the lock, before its bot thinks.

A receiver that returns a list of moves, and not None, makes them the bot's plan.
"""
