import json
import logging
import re
import secrets

import pytest
from django.core.exceptions import ImproperlyConfigured

from portal import environment
from portal.accounts.services.tokens import issue_token
from portal.core.logs import JSONFormatter
from tests.deployment import production_settings
from tests.site import CHECKOUT, Site


def test_djangos_deployment_checks_are_clean(tmp_path):
    site = Site(tmp_path, **production_settings())
    assert "no issues (0 silenced)" in site.command("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ROSARIUM_SECRET_KEY", ""),
        ("ROSARIUM_SECRET_KEY", "secret"),
        ("ROSARIUM_URL", ""),
        ("ROSARIUM_URL", "http://play.example.org"),
        ("ROSARIUM_HOSTS", "*"),
        ("ROSARIUM_DEBUG", "1"),
    ],
)
def test_production_refuses_to_start_half_set_up(monkeypatch, name, value):
    for each in (production_settings() | {name: value}).items():
        monkeypatch.setenv(*each)
    with pytest.raises(ImproperlyConfigured, match=name):
        environment.production()


def test_the_sites_address_may_end_with_a_slash_but_not_with_a_path(monkeypatch):
    monkeypatch.setenv("ROSARIUM_URL", "https://play.example.org/")
    assert environment.site_url() == "https://play.example.org"
    monkeypatch.setenv("ROSARIUM_URL", "https://example.org/play/")
    with pytest.raises(ImproperlyConfigured, match="cannot have a path"):
        environment.site_url()


@pytest.mark.parametrize("host", ["web:8000", "172.18.0.5:8000"])
def test_monitors_are_answered_under_any_host_name_and_nobody_else(db, client, settings, host):
    settings.METRICS_TOKEN = token = secrets.token_hex(16)

    def status(path, **headers):
        return client.get(path, headers={"Host": host, **headers}).status_code

    assert status("/metrics", Authorization=f"Bearer {token}") == 200
    assert (status("/metrics"), status("/healthz"), status("/")) == (404, 200, 400)


def test_a_log_line_is_json_without_secrets(ann, settings):
    hidden = [issue_token(ann.user, "test"), settings.SECRET_KEY, key := secrets.token_hex(8)]
    text = f"{hidden[0]} {hidden[1]}\nredis://:{key}@redis/0 /accounts/password/reset/key/{key}/"
    error = (ValueError, ValueError(text), None)
    line = JSONFormatter().format(logging.LogRecord("portal", 40, "", 1, text, (), error))
    assert json.loads(line)["level"] == "ERROR"
    assert not any(each in line for each in [*hidden, "\n"])


def test_the_docs_list_every_setting():
    sources = ["portal/settings.py", "portal/environment.py", "deploy/example.env"]
    text = " ".join((CHECKOUT / name).read_text() for name in sources)
    names = set(re.findall(r'(?:\("|^#?)([A-Z]+_[A-Z_]+)(?:"|=)', text, re.MULTILINE))
    page = (CHECKOUT / "docs/hosting.md").read_text()
    assert len(names) > 12
    assert {name for name in names if f"| `{name}` |" not in page} == set()
