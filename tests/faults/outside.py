"""A mail server and a webhook's host, on loopback, that a test may pause."""

import socketserver
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

from tests.site import PATIENCE


class Outside(socketserver.ThreadingTCPServer):
    """While paused it accepts connections, and says nothing."""

    daemon_threads = True

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.address = "{}:{}".format(*self.server_address)
        self.callers, self.received = [], []
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, client_address):
        self.callers.append(client_address)
        self.answering.wait(PATIENCE)
        with suppress(OSError):  # The caller gave up.
            super().finish_request(request, client_address)

    @contextmanager
    def paused(self):
        self.answering.clear()
        try:
            yield
        finally:
            self.answering.set()


class Mail(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else b"250 ok\r\n")


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response_only(204)
        self.end_headers()
