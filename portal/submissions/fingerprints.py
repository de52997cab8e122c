"""Recognises a repeated form, and encrypts the response that is kept for it.

Django masks the CSRF token afresh for every page that it renders, so the token in a form already
identifies one copy of one page. No form needs a key of its own.
"""

import base64
import hashlib
import zlib
from typing import Self

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac


class SavedResponse(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    identities: list[list[str]]
    """The sender's CSRF and session cookies, as they were before the response and after it."""


class Fingerprint:
    """A hash of a form's URL, fields and files.

    Half of it is the key of the `Submission`. The other half, which is stored nowhere, encrypts the
    response, since that may hold a session cookie or a new API token.
    """

    def __init__(self, request: HttpRequest) -> None:
        files = [(name, [*map(_hash_upload, uploads)]) for name, uploads in request.FILES.lists()]
        form = msgspec.json.encode([request.get_full_path(), [*request.POST.lists()], files])
        hashed = salted_hmac("form submission", form, algorithm="sha512").digest()
        self.digest = hashed[:32].hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(hashed[32:]))
        names = [settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME]
        self._cookies = {name: request.COOKIES.get(name, "") for name in names}

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None unless the request is a form from one of our pages."""
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        # A script may send the cookie's shorter, unmasked secret, which is the same on every page.
        is_masked = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
        return cls(request) if is_masked else None

    def encrypt(self, response: HttpResponse) -> bytes:
        after = self._cookies | {name: each.value for name, each in response.cookies.items()}
        saved = SavedResponse(
            response.status_code,
            dict(response.headers),
            [cookie.OutputString() for cookie in response.cookies.values()],
            response.content,
            [[cookies[name] for name in self._cookies] for cookies in (self._cookies, after)],
        )
        return self._cipher.encrypt(zlib.compress(msgspec.msgpack.encode(saved)))

    def decrypt(self, stored: bytes) -> HttpResponse | None:
        """None if the response was for another browser, or for a person who has signed out."""
        packed = zlib.decompress(self._cipher.decrypt(stored))
        saved = msgspec.msgpack.decode(packed, type=SavedResponse)
        if [*self._cookies.values()] not in saved.identities:
            return None
        response = HttpResponse(saved.content, status=saved.status, headers=saved.headers)
        for cookie in saved.cookies:
            response.cookies.load(cookie)
        return response


def _hash_upload(upload: "UploadedFile[bytes]") -> str:
    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    upload.seek(0)
    return digest.hexdigest()
