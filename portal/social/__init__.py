"""Blocks, following, and who is online."""
