"""Finished games, from which all ratings and statistics are derived, and the stored editions."""
