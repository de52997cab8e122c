"""Accounts and players, and the notices, API tokens and holidays that belong to them."""
