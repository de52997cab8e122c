"""Adds and ends the browsers that take a user's push messages."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from portal.accounts.models import Player, Token, User
from portal.core.exceptions import Conflict, Refusal
from portal.ids import new_id
from portal.notifications import webpush
from portal.notifications.models import Subscription

MOST_SUBSCRIPTIONS = 20
LOGIN = "push_login"
"""The session key of the mark that ties subscriptions to a login. A session's own key changes."""

# By a word of the User-Agent header. Browsers name their ancestors too, so the first match counts.
BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox": "Firefox", "Chrome": "Chrome"}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


@transaction.atomic
def subscribe(
    user: User, holder: SessionBase | Token, endpoint: str, p256dh: str, auth: str, agent: str = ""
) -> Subscription:
    """Store a browser's subscription, which lasts as long as its `holder`. A repeat updates it."""
    if not webpush.is_push_service(endpoint):
        raise Refusal("That address is not at a push service that this site knows.", "unknown_host")
    if not webpush.are_valid_keys(p256dh, auth):
        raise Refusal("Those are not the keys of a push subscription.", "invalid")
    Player.objects.select_for_update(no_key=True).get(user=user)
    if user.push_subscriptions.exclude(endpoint=endpoint).count() >= MOST_SUBSCRIPTIONS:
        raise Conflict(f"An account can notify {MOST_SUBSCRIPTIONS} devices. Remove one first.")
    # The browser has changed hands. What was queued for its last user must not reach this one.
    Subscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    fields = {"user": user, "p256dh": p256dh, "auth": auth, "name": _device_name(agent)}
    token, login = (holder, "") if isinstance(holder, Token) else (None, _mark(holder))
    return Subscription.objects.update_or_create(
        endpoint=endpoint, defaults={**fields, "token": token, "login": login, "fault": ""}
    )[0]


def login_of(session: SessionBase) -> str:
    """The mark that this session's subscriptions carry, or "" if it never made one."""
    return str(session.get(LOGIN, ""))


def end_for_login(user: User, session: SessionBase) -> None:
    if login := login_of(session):
        user.push_subscriptions.filter(login=login).delete()


def end_for_other_logins(user: User, session: SessionBase) -> None:
    user.push_subscriptions.filter(token=None).exclude(login=login_of(session)).delete()


def _mark(session: SessionBase) -> str:
    return str(session.setdefault(LOGIN, new_id()))


def _device_name(agent: str) -> str:
    """Such as "Firefox on Android", by which a user tells their devices apart."""
    usual = "Safari" if "Safari" in agent else "A browser"
    browser = next((name for word, name in BROWSERS.items() if word in agent), usual)
    system = next((name for name in SYSTEMS if name in agent), None)
    return f"{browser} on {system}" if system else browser
