from django.dispatch import Signal

push_sending = Signal()
"""Sent with `user` and `message`, a `webpush.Message`, just before it goes out.

A receiver may set the message's `badge`, and returns True to stop it because the user is looking
at what it is about.
"""
