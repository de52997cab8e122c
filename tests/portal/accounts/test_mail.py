"""Every kind of email, sent to a real SMTP server on loopback."""

import re
import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from portal.accounts.models import Notice, User
from portal.accounts.notifications.kinds import NoticeKind
from portal.accounts.services.tokens import issue_token
from portal.matches.time_controls import CLOCK_PRESETS
from tests.portal.playing import start

NEWS = NoticeKind("test.news", "{news}")
PASSWORD = {"password1": "petals and thorns", "password2": "petals and thorns"}


class Inbox(list):
    refusing = False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusing:
            return "451 Try again later"
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.append((envelope.rcpt_tos, message["Subject"].strip(), message.get_content()))
        return "250 OK"


@pytest.fixture
def inbox(settings):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(Inbox(), hostname="127.0.0.1", port=port, ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.HAS_MAIL_SERVER, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    yield server.handler
    server.stop()


@pytest.fixture
def ann(person):
    player = person("ann", email="ann@example.org")
    player.user.emailaddress_set.create(email="ann@example.org", verified=True)
    return player


def link_in(body):
    return re.search(r"http://testserver(/accounts/\S+)", body)[1]


def test_an_address_is_confirmed_by_its_link(client, inbox, work):
    client.post("/accounts/signup/", {"username": "Zoë", "email": "zoe@example.org", **PASSWORD})
    assert inbox == []  # The request did not wait for the mail server.
    work(sweep=False)
    [(recipients, _, body)] = inbox
    assert recipients == ["zoe@example.org"]
    assert "Zoë" in body
    client.post(link_in(body))
    assert User.objects.get().emailaddress_set.get().verified


def test_a_password_is_reset_by_its_link_and_tokens_revoked(client, inbox, ann, work):
    issue_token(ann.user, "script")
    client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    work(sweep=False)
    [(_, _, body)] = inbox
    form = client.get(link_in(body)).url
    assert "Revoke my API token too" in client.get(form).text
    client.post(form, PASSWORD | {"revoke_tokens": "on"})
    assert client.login(username="ann", password=PASSWORD["password1"])
    assert not ann.user.tokens.exists()


def test_a_refusing_server_stops_nobody_signing_up(client, inbox, work, caplog):
    inbox.refusing = True
    client.post("/accounts/signup/", {"username": "zoe", "email": "zoe@example.org", **PASSWORD})
    work(sweep=False)
    assert User.objects.get().username == "zoe"
    assert "could not be sent" in caplog.text


def test_a_notice_is_sent_once_and_its_text_stays_out_of_the_headers(inbox, ann, bo, work):
    NEWS.send([ann, bo], "/clubs/", news="Dvořák won\nBcc: bo@example.org")
    work()
    work()
    [(recipients, subject, body)] = inbox
    assert recipients == ["ann@example.org"]
    assert subject == "[Rosarium] Dvořák won Bcc: bo@example.org"
    assert "/clubs/" in body


def test_a_notice_that_the_server_refused_is_sent_later(inbox, ann, work):
    inbox.refusing = True
    NEWS.send([ann], "/clubs/", news="Round 2")
    work()
    inbox.refusing = False
    work()
    assert inbox == []
    assert Notice.objects.filter(email_due__gt=timezone.now()).update(email_due=timezone.now())
    work()
    assert [subject for _, subject, _ in inbox] == ["[Rosarium] Round 2"]


def test_a_turn_is_mailed_to_someone_who_is_away(inbox, ann, bo, work):
    match = start(ann, bo, clock=CLOCK_PRESETS["days"])
    User.objects.update(last_seen=timezone.now() - timedelta(hours=1), notice_emails=False)
    work()
    work()
    [(recipients, subject, body)] = inbox
    assert (recipients, subject) == (["ann@example.org"], "[Rosarium] It is your turn")
    assert match.get_absolute_url() in body
