from django.dispatch import Signal

ratings_changed = Signal()
"""`rating_list` was worked out again for games played from `since` on (None: from the start)."""
