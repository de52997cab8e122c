import re

import pytest

from portal.accounts.models import Token
from portal.accounts.services.tokens import issue_token


def test_a_read_only_token_is_refused_every_write_in_the_schema(api, ann):
    program = api(ann, read_only=True)
    paths = program.get("/api/v1/schema/?format=json").json()["paths"]
    writes = [(method, path) for path in paths for method in paths[path] if method != "get"]
    assert ("put", "/api/v1/me/holiday/") in writes
    for method, path in writes:
        response = getattr(program, method)(re.sub(r"\{\w+\}", "1", path), {"days": 1})
        assert response.status_code == 403, (method, path)
        assert response.json() == {
            "code": "permission_denied",
            "detail": "This token is read-only.",
        }
    assert program.get("/api/v1/me/holiday/").json()["until"] is None


def test_a_token_opens_no_page(api, ann):
    assert api(ann).post("/settings/holiday/", {"days": 1}).url.startswith("/accounts/login/")
    assert not ann.holidays.exists()


@pytest.mark.parametrize(("ticked", "left"), [({"revoke_tokens": "on"}, 0), ({}, 2)])
def test_a_password_change_offers_to_revoke_tokens(client, ann, bo, ticked, left):
    client.force_login(ann.user)
    assert "Revoke" not in client.get("/accounts/password/change/").text
    for player in (ann, ann, bo):
        issue_token(player.user, "script")
    assert "Revoke my 2 API tokens too" in client.get("/accounts/password/change/").text
    new = dict.fromkeys(["password1", "password2"], "petals and thorns")
    client.post("/accounts/password/change/", {"oldpassword": "a long password"} | new | ticked)
    assert client.login(username="ann", password="petals and thorns")
    assert (ann.user.tokens.count(), Token.objects.count()) == (left, left + 1)
