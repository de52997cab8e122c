"""The rules, a module for each part of the game. `steps` says how they fit together."""
