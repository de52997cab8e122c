"""Standing requests for a game, and matching them."""
