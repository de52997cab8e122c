"""The pages where users manage their own account: notices, preferences, tokens and personal data.

This is not part of the accounts app because it imports matches and competitions, which import
accounts.
"""
