"""Which subscriptions are accepted, and what ends one."""

import pytest
from django.test import Client

from portal.accounts.models import Token
from portal.notifications import webpush
from portal.notifications.models import Subscription
from portal.notifications.services.subscriptions import MOST_SUBSCRIPTIONS
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.notifications.news import tell
from tests.push_service import Device, encode

ROUTE = "/api/v1/me/push/"
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


def browser_of(player):
    client = Client(headers={"User-Agent": FIREFOX})
    client.force_login(player.user)
    return client


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:def",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com:443/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
        "https://push.example.org/abc",
    ],
)
def test_the_browsers_services_and_the_operators_are_known(endpoint, settings):
    settings.PUSH_HOSTS = ["push.example.org"]
    assert webpush.is_push_service(endpoint)


def test_no_other_address_is_accepted(ann, api, settings):
    settings.PUSH_HOSTS = ["push.example.org"]
    client = api(ann)
    for endpoint in [
        "https://example.org/",
        "https://below.push.example.org/",
        "http://fcm.googleapis.com/",
        "https://fcm.googleapis.com:8443/",
        "https://fcm.googleapis.com.example.org/",
        "https://fcm.googleapis.com@example.org/",
        "https://example.org@fcm.googleapis.com/",
        "https://example.org/fcm.googleapis.com",
        "https://example.org#.push.apple.com",
        "https://example.org\\.push.apple.com/",
        "https://notpush.apple.com/",
        "https://*.push.apple.com/",
        "https://fcm.googleapis.com/a\nb",
        "https://fcm.googleapis.com/é",
        "https://xn--/",
        "https://[/",
        "https://127.0.0.1/",
        "fcm.googleapis.com",
    ]:
        answer = client.post(ROUTE, Device(endpoint, "").subscription)
        assert (answer.status_code, answer.json()["code"]) == (400, "unknown_host"), endpoint
    assert not Subscription.objects.exists()


def test_keys_that_nothing_could_be_encrypted_for_are_refused(ann, api, service):
    good, client = service.new_device("").subscription, api(ann)
    off_the_curve = encode(b"\4" + bytes(64))
    for bad in [{"p256dh": off_the_curve}, {"p256dh": "A"}, {"auth": "AAAA"}, {"auth": "é"}]:
        assert client.post(ROUTE, good | {"keys": good["keys"] | bad}).status_code == 400, bad
    assert client.post(ROUTE, {"endpoint": good["endpoint"]}).status_code == 400
    assert not Subscription.objects.exists()


def test_the_sites_key_is_made_once(ann, bo, api):
    keys = {api(player).get(f"{ROUTE}key/").json()["key"] for player in (ann, bo)}
    assert keys == {webpush.public_key()}


def test_a_subscription_is_stored_once_and_only_its_user_can_end_it(ann, bo, api, phone_of):
    phone = phone_of(ann)
    browser_of(ann).post(ROUTE, phone.subscription, content_type="application/json")
    [row] = api(ann).get(ROUTE).json()["results"]
    assert (row["name"], "keys" in row) == ("Firefox on Android", False)
    assert personal_data(ann.user)["push_subscriptions"][0]["name"] == row["name"]
    assert api(bo).get(ROUTE).json()["results"] == []
    api(bo).delete(f"{ROUTE}{row['id']}/")
    browser_of(bo).post(f"/settings/devices/{row['id']}/remove/")
    assert Subscription.objects.exists()
    assert api(ann).delete(f"{ROUTE}{row['id']}/").status_code == 204
    assert not Subscription.objects.exists()


def test_a_browser_that_changes_hands_gets_nothing_for_its_last_user(ann, bo, api, phone_of, work):
    phone = phone_of(ann)
    tell(ann, "For ann")
    api(bo).post(ROUTE, phone.subscription)
    tell(bo, "For bo")
    work()
    assert phone.texts == ["For bo"]


def test_an_account_has_only_so_many_devices(ann, api, service, phone_of):
    client = api(ann)
    phones = [phone_of(ann, client) for _ in range(MOST_SUBSCRIPTIONS)]
    assert client.post(ROUTE, service.new_device("").subscription).status_code == 409
    assert client.post(ROUTE, phones[0].subscription).status_code == 201


def test_signing_out_ends_that_browsers_subscription_alone(ann, phone_of, work):
    leaving = browser_of(ann)
    gone, kept = phone_of(ann, leaving), phone_of(ann, browser_of(ann))
    tell(ann, "News")
    leaving.post("/accounts/logout/")
    work()
    assert (gone.texts, kept.texts) == ([], ["News"])


def test_a_new_password_ends_the_other_browsers_subscriptions(ann, phone_of):
    here = browser_of(ann)
    kept = phone_of(ann, here)
    phone_of(ann, browser_of(ann))
    new = dict.fromkeys(["password1", "password2"], "petals and thorns")
    here.post("/accounts/password/change/", {"oldpassword": "a long password", **new})
    assert Subscription.objects.get().endpoint == kept.subscription["endpoint"]
    here.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_subscription_goes_with_its_token_or_its_account(ann, bo, phone_of):
    phone_of(ann)
    phone_of(bo, browser_of(bo))
    tell(bo, "News")
    Token.objects.all().delete()
    delete_account(bo.user)
    assert not Subscription.objects.exists()


def test_the_page_sends_a_test_even_in_quiet_hours(ann, api, phone_of, later):
    client = browser_of(ann)
    phone = phone_of(ann, client)
    api(ann).patch("/api/v1/me/notifications/", {"quiet_from": "11:00", "quiet_until": "13:00"})
    device = client.get("/settings/notifications/").context["this_device"]
    client.post(f"/settings/devices/{device.public_id}/test/")
    later()
    assert phone.texts == ["Notifications reach this device."]
