"""Requests to addresses that users supply, such as webhooks and push subscriptions."""

import re
import ssl
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import httpx

TIMEOUT = 5
SUBDOMAIN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


def is_listed(url: str, hosts: Iterable[str]) -> bool:
    """Whether a URL's origin is one of `hosts`.

    A host without a scheme means HTTPS, and `*.example.org` means the names below that one. The URL
    is parsed by httpx, which also sends the request, so that the two cannot disagree.
    """
    try:
        address = httpx.URL(url)
        origins = [httpx.URL(host if "://" in host else f"https://{host}") for host in hosts]
        return any(_has_origin(address, origin) for origin in origins)
    except (httpx.InvalidURL, UnicodeError):
        return False


def post(url: str, **request: Any) -> tuple[int, Mapping[str, str]]:
    """Send a POST, and return the status and headers. No answer in time counts as a 503.

    Redirects are not followed, and the response's body is never read.
    """
    try:
        with httpx.stream(
            "POST", url, timeout=TIMEOUT, trust_env=False, verify=_tls_context(), **request
        ) as response:
            return response.status_code, response.headers
    except httpx.HTTPError:
        return httpx.codes.SERVICE_UNAVAILABLE, {}


def _has_origin(address: httpx.URL, origin: httpx.URL) -> bool:
    if (address.scheme, address.port) != (origin.scheme, origin.port):
        return False
    if address.userinfo != origin.userinfo:
        return False
    if not origin.host.startswith("*."):
        return address.host == origin.host
    subdomain = address.host.removesuffix(origin.host[1:])
    return subdomain != address.host and bool(SUBDOMAIN.fullmatch(subdomain))


@cache
def _tls_context() -> ssl.SSLContext:
    """Made once, because loading the certificates costs more than a request."""
    return httpx.create_ssl_context(trust_env=False)
