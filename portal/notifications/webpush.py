"""The Web Push protocol: which services may be called, the site's key, and sending one message.

pywebpush encrypts (RFC 8291) and its py_vapid signs (RFC 8292). The request goes through
`core.outbound`, because pywebpush's own would follow redirects.
"""

import hashlib
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from email.utils import parseaddr
from urllib.parse import urlsplit

import httpx
import msgspec
from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from portal.core import outbound
from portal.notifications.models import SigningKey, Subscription

BROWSERS_SERVICES = (
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt17.google.com",  # Chromium
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)
KEPT_SECONDS = 3 * 86400
"""How long a push service keeps a message for a device that is switched off."""
SIGNATURE_SECONDS = 12 * 3600
POINT_BYTES, AUTH_BYTES = 65, 16


class Message(msgspec.Struct):
    """What the service worker receives, as JSON."""

    title: str
    body: str
    url: str
    tag: str
    """A notification replaces an earlier one with the same tag."""
    badge: int = 0
    """The number on the app's icon."""


def is_push_service(endpoint: str) -> bool:
    hosts = [*BROWSERS_SERVICES, *settings.PUSH_HOSTS]
    return endpoint.isascii() and outbound.is_listed(endpoint, hosts)


def are_valid_keys(p256dh: str, auth: str) -> bool:
    """Whether a message can be encrypted for a browser that gave these keys."""
    try:
        point, secret = (urlsafe_b64decode(f"{key}==") for key in (p256dh, auth))
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (POINT_BYTES, AUTH_BYTES)


def public_key() -> str:
    """The `applicationServerKey` with which a browser subscribes."""
    point = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(subscription: Subscription, message: Message) -> tuple[int, Mapping[str, str]]:
    """Hand a message to the push service, and return the status and headers of its answer."""
    # Imported here because it loads two HTTP clients, which only a process that pushes pays for.
    from pywebpush import WebPusher  # type: ignore[import-untyped]

    keys = {"p256dh": f"{subscription.p256dh}==", "auth": f"{subscription.auth}=="}
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": keys})
    address = httpx.URL(subscription.endpoint)
    claims = {
        "aud": f"{address.scheme}://{address.netloc.decode()}",
        "sub": _contact(),
        "exp": int(time.time()) + SIGNATURE_SECONDS,
    }
    headers = _signer().sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        "Urgency": "high",
        # The service replaces an undelivered message with the same topic. It can read this header.
        "Topic": hashlib.sha256(f"{subscription.auth}{message.tag}".encode()).hexdigest()[:32],
    }
    body = pusher.encode(msgspec.json.encode(message))["body"]
    return outbound.post(subscription.endpoint, content=body, headers=headers)


def _signer() -> Vapid:
    """The site's key, which is made on first use."""
    keys = SigningKey.objects
    key = keys.first() or keys.get_or_create(pk=1, defaults={"pem": _new_key()})[0]
    signer = Vapid.from_pem(key.pem.encode())
    signer.conf = {"no-strict": True}  # Or it would refuse a site whose host name has no dot.
    return signer


def _new_key() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())


def _contact() -> str:
    """How a push service can reach whoever runs the site."""
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
