from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from portal.accounts.identity import VISITOR, recheck_sockets, visitor_from_session
from portal.accounts.models import Token, User
from portal.accounts.services.merging import merge_players
from portal.accounts.services.sessions import renew


@receiver(user_logged_in)
def keep_a_visitors_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Move the games that someone played as a visitor to the account that they sign in to."""
    if visitor := visitor_from_session(request.session):
        merge_players(visitor, user.player)
        del request.session[VISITOR]


@receiver(user_logged_in)
def stamp_new_session(request: HttpRequest, **kwargs: Any) -> None:
    """Record the renewal time now, while the session is saved anyway, to save a write later."""
    renew(request.session)


@receiver(user_logged_out)
def close_sockets_on_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        # Django would delete the session only after this signal, too late for the sockets' check.
        request.session.delete()
        recheck_sockets(user.pk)


@receiver([post_save, post_delete], sender=User)
def close_sockets_on_account_change(instance: User, **kwargs: Any) -> None:
    """A full save may be a suspension or a new password, so the user's sockets are checked."""
    if not kwargs.get("created") and not kwargs.get("update_fields"):
        transaction.on_commit(partial(recheck_sockets, instance.pk))


@receiver(post_delete, sender=Token)
def close_sockets_on_revoking(instance: Token, **kwargs: Any) -> None:
    transaction.on_commit(partial(recheck_sockets, instance.user_id))
