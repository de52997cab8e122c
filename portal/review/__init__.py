"""The coach, game reviews and puzzles."""
