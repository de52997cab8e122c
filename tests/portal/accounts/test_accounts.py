import io
import re

import pytest
from django.core.management import CommandError, call_command

from portal.accounts.models import Token, User
from portal.accounts.services.tokens import token_from_header

PASSWORD = {"password1": "petals and thorns", "password2": "petals and thorns"}


def sign_up(client, name, **more):
    return client.post("/accounts/signup/", {"username": name, **PASSWORD, **more})


def reset_with(client, link):
    form = client.get(link).url
    assert client.post(form, PASSWORD).status_code == 302
    return client.login(username="ann", password=PASSWORD["password1"])


def test_signing_up_needs_no_mail_server(client, db):
    assert sign_up(client, "Zoë").url == "/"
    assert User.objects.get().player.name == "Zoë"
    assert "Welcome, Zoë" in client.get("/").text


@pytest.mark.parametrize("name", ["ANN", "\uff41nn", "bot:easy", "<b>x</b>", "two words", ".."])
def test_a_name_that_is_taken_or_could_mislead_is_refused(client, ann, name):
    assert sign_up(client, name).context["form"].errors["username"]
    with pytest.raises(CommandError):
        call_command("adduser", name, "--token")
    assert User.objects.count() == 1


def test_without_a_mail_server_staff_issue_a_reset_link(client, admin_client, ann):
    assert "Ask whoever runs it" in client.get("/accounts/password/reset/").text
    action = {"action": "issue_reset_link", "_selected_action": ann.user.pk}
    page = admin_client.post("/admin/accounts/user/", action, follow=True).text
    assert reset_with(client, re.search(r"http://testserver(/accounts/[\w/-]+)", page)[1])


def test_a_suspended_account_loses_its_login_and_tokens(client, admin_client, api, ann):
    client.force_login(ann.user)
    with_token = api(ann)
    action = {"action": "suspend", "_selected_action": ann.user.pk}
    admin_client.post("/admin/accounts/user/", action)
    assert client.get("/settings/").status_code == 302
    assert with_token.get("/api/v1/matches/").status_code == 401


def test_adduser_prints_only_a_token_and_stores_only_its_hash(db):
    call_command("adduser", "ann", "--token", "--staff", stdout=(out := io.StringIO()))
    (secret,) = out.getvalue().splitlines()
    assert token_from_header(f"Bearer {secret}").user.is_staff
    assert secret not in str(Token.objects.values().get())


def test_adduser_reads_a_password_from_a_pipe(db, client, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("short\npetals and thorns\n"))
    with pytest.raises(CommandError, match="too short"):
        call_command("adduser", "ann")
    call_command("adduser", "ann", stdout=io.StringIO())
    assert client.login(username="ann", password="petals and thorns")
