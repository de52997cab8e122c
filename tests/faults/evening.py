"""A club's evening: a tournament, games of both kinds against bots, and a page left open."""

import threading
import uuid
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from portal.records.exports import read_record_file, verify
from tests.faults.players import BEFORE_THE_FAULT, Player
from tests.site import PATIENCE, eventually

ENTRANTS, ROUNDS = ["ann", "bo", "cy", "di"], 2
ROSALIE_MOVES = 25


class Evening:
    def __init__(self, site, tokens, page):
        self.site, self.tokens, self.page = site, tokens, page
        self.struck = threading.Event()
        self.http = httpx.Client(timeout=PATIENCE, verify=False)
        self.watched = self.open_table("ed", "flo", "pollinators")
        self.post("flo", f"matches/{self.watched}/join/")
        page.goto(f"{site.url}/tables/{self.watched}/")
        self.notice = page.locator("#reconnecting")
        self.cup = self.start_tournament()
        self.short = self.open_table("ed", "bot:easy", "pollinators")
        once = iter([self.short])
        long = self.open_table("flo", "bot:easy", "rosalie")
        self.players = [self.player(name, self.fixture_of(name)) for name in ENTRANTS]
        self.players.append(self.player("ed", lambda url: next(once, None)))
        self.players.append(self.player("flo", lambda url: long, ROSALIE_MOVES))

    def __enter__(self):
        for player in self.players:
            player.start()
        return self

    def __exit__(self, *exception):
        for player in self.players:
            player.done.set()
        for player in self.players:
            player.join(PATIENCE)
        self.http.close()

    def begins(self):
        """Each game is played until someone in it waits for the fault."""
        self.until(lambda: sum(player.moves >= BEFORE_THE_FAULT for player in self.players) >= 4)

    @contextmanager
    def mid_play(self):
        """Every game has begun, none has ended, and moves are on their way."""
        self.begins()
        expect(self.notice).to_be_hidden()
        self.struck.set()
        self.goes_on()
        yield

    def goes_on(self):
        before = sum(player.moves for player in self.players)
        self.until(lambda: sum(player.moves for player in self.players) > before + 2)

    def ends_well(self):
        self.until(self.is_over)
        self.until(self.all_is_acknowledged)
        self.check_records()
        self.check_page()

    def is_over(self):
        paths = [f"competitions/{self.cup}/", f"matches/{self.short}/"]
        ended = all(self.get(path)["status"] == "finished" for path in paths)
        return ended and self.players[-1].moves == ROSALIE_MOVES

    def all_is_acknowledged(self):
        """The stored moves are the acknowledged ones, once the last answers have arrived."""
        query = (
            "SELECT move FROM matches_step JOIN matches_match ON matches_match.id = match_id "
            "WHERE public_id = '{}' AND seat = {} ORDER BY number"
        )
        seats = [item for player in self.players for item in list(player.acknowledged.items())]
        return len(seats) == len(ENTRANTS) * ROUNDS + 2 and all(
            [move for (move,) in self.site.sql(query.format(*seat))] == moves
            for seat, moves in seats
        )

    def check_records(self):
        fixtures = self.get(f"fixtures/?competition={self.cup}")["results"]
        assert len(fixtures) == len(ENTRANTS) // 2 * ROUNDS
        for match in [self.short, *(fixture["match"] for fixture in fixtures)]:
            record = self.get(f"matches/{match}/")["record"]
            exported = self.http.get(f"{self.site.url}/api/v1/records/{record}/export/")
            assert verify(read_record_file(exported.text)) == []
        standings = self.get(f"competitions/{self.cup}/standings/")["results"]
        assert [row["games"] for row in standings] == [ROUNDS] * len(ENTRANTS)
        self.until(lambda: not self.site.sql("SELECT 1 FROM ratings_stalemark"))
        for name, practice in [*((name, "false") for name in ENTRANTS), ("ed", "true")]:
            self.check_rating(name, practice)

    def check_rating(self, name, practice):
        """Each of a player's records takes the rating on from where the last one left it."""
        rating, records = 1500, self.get(f"records/?player={name}")["results"]
        for record in reversed(records):
            [seat] = [seat for seat in record["seats"] if seat["player"] == name]
            assert seat["rating_before"] == rating
            rating = seat["rating_after"]
        listed = self.get(f"ratings/?game=pollinators&practice={practice}")["results"]
        [row] = [row for row in listed if row["player"] == name]
        assert (row["rating"], row["games"]) == (rating, len(records))

    def check_page(self):
        expect(self.notice).to_be_hidden()
        self.post("ed", f"matches/{self.watched}/moves/", move="end", step=0)
        expect(self.page.locator("#log")).to_contain_text("ed ends the turn")

    def until(self, look):
        def checked():
            for player in self.players:
                if player.failure:
                    raise player.failure
            try:
                return look()
            except httpx.HTTPError:  # The site is not quite back.
                return False

        return eventually(checked, pause=0.2)

    def start_tournament(self):
        club = self.post("ann", "clubs/", name=f"Club {uuid.uuid4().hex[:8]}", open=True)["slug"]
        terms = {"game": "pollinators", "seats": 2, "round_count": ROUNDS, "round_break": 0}
        cup = self.post("ann", "competitions/", club=club, name="Cup", kind="swiss", **terms)["id"]
        for name in ENTRANTS:
            self.post(name, f"competitions/{cup}/enter/")
        self.post("ann", f"competitions/{cup}/start/")
        return cup

    def open_table(self, name, rival, game):
        options = {"first_seat_starts": True}
        table = {"game": game, "seats": [name, rival], "rated": True, "options": options}
        return self.post(name, "matches/", **table)["id"]

    def fixture_of(self, name):
        def find(url):
            playing = self.get(f"matches/?player={name}&status=playing", url)["results"]
            return playing[0]["id"] if playing else None

        return find

    def player(self, name, find, most=None):
        urls = self.site.urls if list(self.tokens).index(name) % 2 else self.site.urls[::-1]
        return Player(urls, self.tokens[name], find, self.struck, most)

    def get(self, path, url=None):
        return self.http.get(f"{url or self.site.url}/api/v1/{path}").raise_for_status().json()

    def post(self, who, path, **body):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        answer = self.http.post(f"{self.site.url}/api/v1/{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json()
