"""Sending to a push service, and what each of its answers leads to."""

import socket

import pytest
from django.utils.http import http_date
from django.utils.timezone import now

from portal.accounts.models import User
from portal.core import outbound
from portal.notifications.models import Push, Subscription
from portal.notifications.services import pushes
from tests.portal.notifications.news import tell


def test_each_device_gets_a_signed_and_encrypted_message_once(ann, bo, phone_of, work):
    phones, other = [phone_of(ann), phone_of(ann)], phone_of(bo)
    tell(ann, "Dvořák <b>won</b>", path="/clubs/")
    assert not phones[0].requests  # Nothing is sent before the commit.
    work()
    work()
    shown = {"title": "Rosarium", "body": "Dvořák <b>won</b>", "url": "/clubs/", "tag": "/clubs/"}
    assert [phone.messages for phone in phones] == [[shown | {"badge": 0}]] * 2
    assert not other.requests


def test_a_long_text_is_cut_to_fit(ann, phone_of, work):
    phone = phone_of(ann)
    tell(ann, "\N{ROSE}" * 3000)
    work()
    assert len(phone.texts[0]) == pushes.LONGEST_TEXT


def test_a_newer_message_about_the_same_thing_replaces_the_last(ann, phone_of, work):
    phone = phone_of(ann)
    tell(ann, "First", path="/one/")
    tell(ann, "Second", path="/one/")
    work()
    tell(ann, "Third", path="/two/", thread="/one/")
    tell(ann, "Other", path="/two/")
    work()
    assert phone.texts == ["Second", "Third", "Other"]
    assert [message["tag"] for message in phone.messages] == ["/one/", "/one/", "/two/"]
    first, second, other = (request["Topic"] for request in phone.requests)
    assert first == second != other


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(ann, phone_of, work, status):
    phone = phone_of(ann)
    phone.answers = [(status, {})]
    tell(ann, "One")
    tell(ann, "Two")
    work()
    assert (len(phone.requests), Subscription.objects.count(), Push.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize(("header", "wait"), [("120", 120), ("date", 300), ("soon", 60)])
def test_nothing_is_sent_until_a_429_allows(ann, phone_of, later, header, wait):
    phone = phone_of(ann)
    asked = http_date(now().timestamp() + wait) if header == "date" else header
    phone.answers = [(429, {"Retry-After": asked})]
    tell(ann, "One")
    later()
    tell(ann, "Two")
    later(seconds=wait - 1)
    assert len(phone.requests) == 1
    later(seconds=1)
    assert phone.texts == ["One", "Two"]


@pytest.mark.parametrize("status", [302, 307, 403])
def test_a_redirect_or_a_refusal_is_not_followed_up(ann, service, phone_of, later, status):
    phone, elsewhere = phone_of(ann), service.new_device("")
    phone.answers = [(status, {"Location": elsewhere.subscription["endpoint"]})]
    tell(ann, "One")
    later()
    later(hours=1)
    assert (len(phone.requests), elsewhere.requests) == (1, [])
    assert str(status) in Subscription.objects.get().fault


def test_a_failing_service_is_tried_again_but_not_for_ever(ann, phone_of, later):
    phone = phone_of(ann)
    phone.answers = [(503, {})] * (pushes.ATTEMPTS + 1)
    tell(ann, "Lost")
    for _ in range(pushes.ATTEMPTS):
        later(hours=1)
    tell(ann, "Late")
    for _ in range(2):
        later(hours=1)
    assert (phone.texts, Subscription.objects.get().fault) == (["Late"], "")


def test_a_service_that_never_answers_is_left_for_later(ann, phone_of, work, settings, monkeypatch):
    phone_of(ann)
    monkeypatch.setattr(outbound, "TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.PUSH_HOSTS = [f"http://127.0.0.1:{silent.getsockname()[1]}"]
        Subscription.objects.update(endpoint=f"{settings.PUSH_HOSTS[0]}/send")
        tell(ann, "One")
        work()
    assert Push.objects.get().failures == 1


def test_a_host_that_the_operator_has_removed_is_not_called(ann, phone_of, work, settings):
    phone = phone_of(ann)
    settings.PUSH_HOSTS = []
    tell(ann, "One")
    work()
    assert (phone.requests, Subscription.objects.count()) == ([], 0)


def test_nothing_goes_to_a_suspended_account_or_about_a_notice_already_read(
    ann, bo, phone_of, work
):
    phones = [phone_of(ann), phone_of(bo)]
    tell(ann, "One")
    tell(bo, "One")
    User.objects.filter(player=ann).update(is_active=False)
    bo.user.notices.update(read=True)
    work()
    assert ([phone.requests for phone in phones], Push.objects.count()) == ([[], []], 0)
