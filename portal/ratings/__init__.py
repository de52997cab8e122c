"""Elo ratings: for each game a site list, a practice list, and a list for each club."""
