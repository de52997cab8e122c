"""Log formatters, plain and JSON, that remove secrets from every line."""

import json
import logging
import re
from datetime import UTC, datetime

from django.conf import settings

HIDDEN = "[hidden]"
SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(://[^/\s:]*:)[^\s/]+(?=@)",
        r"(\brosarium_)[\w-]{43}",
        r"(/(?:confirm-email|reset/key|invitations|webhooks)/)[^\s'\"]+",
    )
]


def scrub(text: str) -> str:
    """Hide passwords in URLs, API tokens, the site's keys, and the secret part of links."""
    for pattern in SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    for key in filter(None, [settings.SECRET_KEY, settings.METRICS_TOKEN]):
        text = text.replace(key, HIDDEN)
    return text


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))


class JSONFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": scrub(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = scrub(self.formatException(record.exc_info))
        return json.dumps(line)
