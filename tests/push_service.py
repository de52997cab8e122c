"""A push service on loopback, which also plays the browser: it checks each message, and reads it.

It is written from RFC 8291 and RFC 8292, and shares no code with the libraries that send.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()
LARGEST_BODY = 4096


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(f"{text}==")


def derive(secret, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(secret)


class Device:
    """One subscription. `answers` holds the statuses and headers to give before accepting again."""

    def __init__(self, endpoint, site_key):
        self.site_key = site_key
        self.key, self.auth = ec.generate_private_key(CURVE), os.urandom(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encode(self.point), "auth": encode(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.answers, self.requests, self.messages = [], [], []

    @property
    def texts(self):
        return [message["body"] for message in self.messages]

    def check_signature(self, authorization, origin):
        token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", authorization).groups()
        assert key == self.site_key, "It is not the key that the browser subscribed with."
        signed, _, signature = token.rpartition(".")
        halves = decode(signature)[:32], decode(signature)[32:]
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key)).verify(
            encode_dss_signature(*map(int.from_bytes, halves)), signed.encode(), ec.ECDSA(SHA256())
        )
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", origin)
        assert 0 < claims["exp"] - time.time() <= 86400
        assert claims["sub"].startswith(("mailto:", "https://"))

    def decrypt(self, body):
        salt, their_point, record = body[:16], body[21:86], body[86:]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, their_point)
        shared = self.key.exchange(ec.ECDH(), theirs)
        secret = derive(shared, self.auth, b"WebPush: info\0" + self.point + their_point, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device.requests.append(self.headers)
        assert len(body) <= LARGEST_BODY
        assert self.headers["TTL"].isdigit()
        assert self.headers["Content-Encoding"] == "aes128gcm"
        assert re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"])
        device.check_signature(self.headers["Authorization"], self.server.origin)
        message = device.decrypt(body)
        status, headers = device.answers.pop(0) if device.answers else (201, {})
        if status == 201:
            device.messages.append(message)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    """Use it in a `with` block, which fails at its end if any message was faulty."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.faults = {}, 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()
        assert not self.faults, "A push message was faulty: see the captured output."

    def handle_error(self, request, address):
        self.faults += 1
        super().handle_error(request, address)

    def new_device(self, site_key):
        path = f"/send/{len(self.devices)}"
        self.devices[path] = Device(f"{self.origin}{path}", site_key)
        return self.devices[path]
