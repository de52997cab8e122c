from django.dispatch import Signal

game_recorded = Signal()
"""Sent with `game` inside the transaction in which a member records a new cardboard game."""
