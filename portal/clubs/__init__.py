"""Clubs, with their members, guests, invitations, bans and Discord webhooks."""
