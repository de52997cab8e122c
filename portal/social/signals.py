from django.dispatch import Signal

player_blocked = Signal()
"""Sent with `blocker` and `blocked` when a block is made, before the transaction commits."""

about_to_speak = Signal()
"""Sent with `player` before their words are shown to other players. Receivers may raise Refusal."""
