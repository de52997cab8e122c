"""Pairing, points and promotion as pure functions. Players are integers."""
