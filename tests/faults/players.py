"""Players that behave as a plain program would: they neither ping nor poll while connected."""

import itertools
import json
import random
import threading
from collections import defaultdict
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.site import PATIENCE

BEFORE_THE_FAULT = 3


class Player(threading.Thread):
    """Plays each match that `find` names, for at most so many moves."""

    def __init__(self, urls, token, find, struck, most=None):
        super().__init__(daemon=True)
        self.urls, self.find, self.struck, self.most = itertools.cycle(urls), find, struck, most
        self.headers = {"Authorization": f"Bearer {token}"}
        self.acknowledged = defaultdict(list)
        """The moves that the server said it had stored, by match and seat."""
        self.rng, self.done = random.Random(1), threading.Event()
        self.sent = self.failure = None

    @property
    def moves(self):
        return sum(map(len, list(self.acknowledged.values())))

    def run(self):
        self.url, playing = next(self.urls), None
        while not self.done.wait(0.3) and self.moves != self.most:
            try:
                if playing := playing or self.find(self.url):
                    self.play(playing)
                playing = None
            except (OSError, WebSocketException, httpx.HTTPError):
                self.url = next(self.urls)
            except Exception as error:
                self.failure = error
                return

    def play(self, match_id):
        address = f"ws{self.url.removeprefix('http')}/ws/matches/{match_id}/"
        options = {"additional_headers": self.headers, "open_timeout": PATIENCE, "proxy": None}
        with connect(address, ping_interval=None, **options) as socket:
            if self.sent:
                socket.send(json.dumps(self.sent))  # Its answer may have been all that was lost.
            match = None
            while not self.done.is_set():
                with suppress(TimeoutError):
                    match = self.hear(json.loads(socket.recv(0.2)), match)
                if match is None:
                    continue
                if match["status"] != "playing" or self.moves == self.most:
                    return
                may_go = self.struck.is_set() or self.moves < BEFORE_THE_FAULT
                if may_go and not self.sent and match["seat"] in match["to_act"]:
                    main = [move for move in match["moves"] if not move["tray"]] or match["moves"]
                    self.sent = {"move": self.rng.choice(main)["id"], "step": match["step"]}
                    socket.send(json.dumps(self.sent))

    def hear(self, said, match):
        if said["type"] == "error":
            assert said["error"]["code"] == "illegal_move", said  # A rival got there first.
            self.sent = None
        if said["type"] != "match" or (match and said["match"]["version"] < match["version"]):
            return match
        match = said["match"]
        stored = self.acknowledged[match["id"], match["seat"]]
        if self.sent and match["step"] == self.sent["step"] + 1:
            stored.append(self.sent["move"])
            self.sent = None
        assert match["step"] == len(stored), "A move was lost or doubled."
        return match
