import socket
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from portal.notifications import webpush
from tests.push_service import PushService


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """Whatever goes wrong, these tests look up no other host, and so connect to none."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **keywords):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"The site tried to reach {host}.")
        return look_up(host, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def service(settings):
    with PushService() as running:
        settings.PUSH_HOSTS = [running.origin]
        yield running


@pytest.fixture
def phone_of(service, api):
    """Subscribes one more device for a player, by a new token or by the given client."""

    def subscribe(player, client=None):
        device = service.new_device(webpush.public_key())
        answer = (client or api(player)).post(
            "/api/v1/me/push/", device.subscription, content_type="application/json"
        )
        assert answer.status_code == 201, answer.text
        return device

    return subscribe


@pytest.fixture
def later(work):
    """Holds the time at noon UTC on a day in January. Calling it moves on, and does what is due."""
    with time_machine.travel(datetime(2030, 1, 15, 12, tzinfo=UTC), tick=False) as clock:

        def move_on(**length):
            clock.shift(timedelta(**length))
            work()

        yield move_on


@pytest.fixture
def mailed(ann, settings, mailoutbox):
    """The emails that ann gets."""
    settings.HAS_MAIL_SERVER = True
    ann.user.emailaddress_set.create(email="ann@example.org", verified=True)
    return mailoutbox
