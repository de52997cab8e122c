from collections.abc import Collection
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from portal.accounts.models import Notice, Player, User
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.personal_data import Sections, rows_of
from portal.accounts.signals import notice_sent, personal_data_requested
from portal.core.tasks.enqueue import enqueue_on_commit
from portal.notifications.services import preferences, routing, subscriptions
from portal.notifications.tasks import push_due


@receiver(notice_sent)
def route_notice(
    kind: NoticeKind, draft: Notice, user_ids: Collection[int], thread: str, **kwargs: Any
) -> None:
    if routing.route(kind, draft, user_ids, thread):
        enqueue_on_commit(push_due)


@receiver(user_logged_out)
def end_pushes_on_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and user.pk:
        subscriptions.end_for_login(user, request.session)


@receiver([password_changed, password_reset])
def end_pushes_with_old_password(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A new password signs every other browser out."""
    subscriptions.end_for_other_logins(user, request.session)


@receiver(personal_data_requested)
def give_personal_data(player: Player, **kwargs: Any) -> Sections:
    assert player.user is not None
    return {
        "notifications": preferences.current(player.user),
        "push_subscriptions": rows_of(player.user.push_subscriptions.all(), "name", "created_at"),
    }
