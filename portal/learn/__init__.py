"""Guided games, the pages that teach a game, par, and the sources of a finished game's points."""
