"""Bot accounts play every kind of competition on a real deployment, through the API alone.

The organiser sets each one up and corrects one result. The workers do all the rest, while every
task that starts a round is sent to them again and again.
"""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import httpx
from celery import Celery

from tests.site import PATIENCE, eventually

MAKE_BOTS = """
from portal.accounts.models import User
from portal.accounts.services.tokens import issue_token
for name in {names}:
    print(issue_token(User.objects.create_user(name, is_bot=True), "Unattended"))
"""
ADVANCE = "portal.competitions.tasks.advance_competition"
POINTS = {2: [1, 0], 3: [10, 5, 1], 4: [10, 6, 3, 1]}


@dataclass(frozen=True)
class Size:
    entrants: int
    leavers: int
    joiners: int
    league: dict
    tournaments: list
    """Each one's entrants and settings."""
    ladder: int
    season_break: int
    """In seconds. Under a minute, the organiser brings the second season forward."""


class Unattended:
    def __init__(self, site, size, say=lambda line: None):
        self.site, self.size, self.say = site, size, say
        self.bots = [f"bee{number}" for number in range(size.entrants + size.joiners)]
        names = ["olive", *self.bots]
        made = site.command("shell", "--no-imports", "--command", MAKE_BOTS.format(names=names))
        self.tokens = dict(zip(names, made.split(), strict=True))
        self.http = httpx.Client(base_url=f"{site.url}/api/v1/", timeout=PATIENCE)
        self.queue = Celery(broker=site.environment["REDIS_URL"], set_as_current=False)
        self.chance, self.moves = random.Random(1), 0

    def run(self):
        with self.http, self.queue:
            self.post("olive", "clubs/", name="Hive", open=True)
            self.league()
            for entrants, settings in self.size.tournaments:
                self.tournament(entrants, settings)
            self.ladder()
            self.mishaps()
            self.check_nothing_began_twice()

    def league(self):
        size, pause = self.size, max(self.size.season_break, 60)
        founders, joiners = self.bots[: size.entrants], self.bots[size.entrants :]
        first = self.set_up("league", founders, season_break=pause, **size.league)
        before = self.play_to_the_end(first)

        [second] = self.read("competitions/?club=hive&kind=league&status=open")
        second = second["id"]
        leavers = self.chance.sample(founders, size.leavers)
        self.post(leavers[0], f"competitions/{second}/withdraw/")  # The others never answer.
        for name in [*(each for each in founders if each not in leavers), *joiners]:
            self.post(name, f"competitions/{second}/enter/")
        if size.season_break < pause:
            self.schedule(second, size.season_break)
        after = self.play_to_the_end(second)

        old, new = ({row["player"]: row["division"] for row in rows} for rows in (before, after))
        assert new.keys() == {*self.bots} - {*leavers}
        for divisions in (old, new):
            sizes = Counter(divisions.values())
            assert max(sizes.values()) - min(sizes.values()) <= 1
            self.say(f"  divisions of {list(sizes.values())}")
        assert {row["games"] for row in [*before, *after]} == {size.league["seats"]}
        for row in before:
            if row["player"] not in leavers and row["zone"] != "relegated":
                assert new[row["player"]] <= row["division"] - (row["zone"] == "promoted")
        assert min(map(new.get, joiners)) >= max(new[name] for name in new.keys() & old.keys())

    def tournament(self, entrants, settings):
        cup = self.set_up(names=self.bots[:entrants], **settings)
        assert len(self.play_to_the_end(cup)) == entrants

    def ladder(self):
        """Each player challenges the one above, and the ladder closes at its set time."""
        order = self.bots[: self.size.ladder]
        ladder = self.set_up("ladder", order, seats=2, rematch_after=0, seeding="roster")
        eventually(lambda: self.standings(ladder))
        for challenger in order[1:]:
            rung = order.index(challenger)
            defender = order[rung - 1]
            made = self.post(challenger, f"competitions/{ladder}/challenge/", defenders=[defender])
            self.play(self.post(defender, f"fixtures/{made['id']}/accept/")["match"])
            if self.result(made["id"])[defender] > 1:
                order[rung - 1 : rung + 1] = challenger, defender
        self.schedule(ladder, 2, "ends_at")
        assert [row["player"] for row in self.play_to_the_end(ladder)] == order

    def mishaps(self):
        """Against our own bots, one player runs out of time and one resigns. Then a correction."""
        for name, clock in ((self.bots[0], {"kind": "live", "bank": 1}), (self.bots[1], None)):
            cup = self.set_up("swiss", [name], begin=False, seats=3, round_count=1, clock=clock)
            self.post("olive", f"competitions/{cup}/roster/", roster="bot:easy\nbot:random")
            self.schedule(cup, 2)
            [game] = eventually(lambda cup=cup: self.read(f"fixtures/?competition={cup}"))
            if not clock:
                self.post(name, f"matches/{game['match']}/resign/")
            assert self.result(game["id"])[name] is None
            last = self.standings(cup)[-1]
            assert (last["player"], last["points"]) == (name, 0)

        places = [{"place": 1 if seat["player"] == name else 2} for seat in game["seats"]]
        record = self.post("olive", f"fixtures/{game['id']}/result/", seats=places)["record"]
        first = self.standings(cup)[0]
        assert (first["player"], first["points"]) == (name, 10)

        def has_gained():
            [seat] = (s for s in self.read(f"records/{record}/")["seats"] if s["player"] == name)
            return seat["rating_after"] and seat["rating_after"] > seat["rating_before"]

        eventually(has_gained, pause=0.3)
        self.say("A timeout, a resignation and a correction reached the standings.")

    def check_nothing_began_twice(self):
        fixtures = [each for each in self.read("fixtures/?limit=500") if each["status"] != "bye"]
        matches = self.read("matches/?limit=500")
        assert sorted(each["match"] for each in fixtures) == sorted(m["id"] for m in matches)
        assert {each["status"] for each in [*fixtures, *matches]} == {"finished"}
        assert "Traceback" not in self.site.output(), self.site.output()
        self.say(f"{len(fixtures)} fixtures, each with one match; {self.moves} moves by the API.")

    def set_up(self, kind, names, begin=True, **settings):
        usual = {"club": "hive", "name": kind, "game": "pollinators", "allow_bots": True}
        later = (datetime.now(UTC) + timedelta(days=1)).isoformat()
        made = self.post("olive", "competitions/", kind=kind, starts_at=later, **usual | settings)
        for name in names:
            self.post(name, f"competitions/{made['id']}/enter/")
        if begin:
            self.schedule(made["id"], 2)
        return made["id"]

    def schedule(self, competition, seconds, setting="starts_at"):
        """On a busy machine the moment may pass before the request arrives, so try again."""

        def is_set():
            moment = (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()
            answer = self.send("olive", "PATCH", f"competitions/{competition}/", {setting: moment})
            return answer.is_success

        eventually(is_set)

    def play_to_the_end(self, competition):
        def play_or_be_over():
            for key in range(1, 10):
                self.queue.send_task(ADVANCE, [key], queue="results")
            for game in self.read(f"fixtures/?competition={competition}&status=playing"):
                self.play(game["match"])
            return self.read(f"competitions/{competition}/")["status"] == "finished"

        eventually(play_or_be_over, seconds=3600, pause=0.5)
        rows, about = self.standings(competition), self.read(f"competitions/{competition}/")
        for division, count in Counter(row["division"] for row in rows).items():
            assert [r["rank"] for r in rows if r["division"] == division] == [*range(1, count + 1)]
        if about["kind"] in ("league", "round_robin"):
            assert {r["player"]: round(r["points"], 6) for r in rows} == self.earned(competition)
        self.say(f"{about['kind']}: {len(rows)} ranked, won by {rows[0]['player']}")
        return rows

    def earned(self, competition):
        """Points worked out afresh, from the games' own records."""
        points = Counter()
        for game in self.read(f"fixtures/?competition={competition}&status=finished"):
            seats = self.read(f"records/{game['record']}/")["seats"]
            places = [seat["place"] for seat in seats]
            for seat, place in zip(seats, places, strict=True):
                shared = POINTS[len(seats)][place - 1 :][: places.count(place)]
                points[seat["player"]] += sum(shared) / len(shared)
        return {name: round(total, 6) for name, total in points.items()}

    def play(self, match_id):
        route = f"matches/{match_id}/"
        match = self.read(route)
        while match["status"] == "playing":
            name = match["seats"][match["to_act"][0]]
            if match["seat"] != match["to_act"][0]:
                match = self.read(route, name)
            suggested = [move for move in match["moves"] if move["suggested"]]
            move = self.chance.choice(suggested or match["moves"])["id"]
            match = self.post(name, f"{route}moves/", move=move, step=match["step"])
            self.moves += 1

    def result(self, fixture):
        route = f"fixtures/{fixture}/"
        eventually(lambda: self.read(route)["status"] == "finished", pause=0.3)
        return {seat["player"]: seat["place"] for seat in self.read(route)["seats"]}

    def standings(self, competition):
        return self.read(f"competitions/{competition}/standings/")

    def read(self, route, name="olive"):
        found = self.send(name, "GET", route).raise_for_status().json()
        return found.get("results", found)

    def post(self, who, route, **body):
        answer = self.send(who, "POST", route, body)
        assert answer.is_success, f"{route}: {answer.text}"
        return answer.json()

    def send(self, name, method, route, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[name]}"}
        return self.http.request(method, route, json=body, headers=headers)
