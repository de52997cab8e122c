"""A small site in the middle of its season, and what its API says about it."""

import gzip
import json
import random
from datetime import UTC, datetime
from unittest import mock

import time_machine
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from games import all_games
from portal.accounts.models import User
from portal.accounts.services.tokens import issue_token
from portal.clubs.services.founding import found_club
from portal.competitions.services import entries, setup
from portal.core.connections import prepare_database
from portal.core.tasks.periodic import PERIODIC_JOBS
from portal.hosting.services.backups import backup
from portal.matches.services import chat
from portal.matches.time_controls import CLOCK_PRESETS
from portal.records.models import Record
from tests.portal.playing import play_out, reread, start, step
from tests.portal.promises import club_life, members

THEN = datetime(2026, 12, 1, 12, tzinfo=UTC)
PASSWORD = "a long password"
LAST_ROUND_PLAYED = {"rosalie": 5, "pollinators": 3}
RUNNING_FIELDS = ["id", "game", "seats", "status", "version", "round", "to_act", "seed_hash"]


def write_fixtures(folder):
    rng = random.Random(1)
    with (
        time_machine.travel(THEN, tick=False),
        mock.patch("secrets.randbits", rng.getrandbits),
        mock.patch("secrets.randbelow", rng.randrange),
    ):
        prepare_database()
        settings.ALLOWED_HOSTS.append("testserver")
        people = [sign_up(name) for name in ("ann", "bo", "cy")]
        league, running = play_half_a_season(people)
        paths = [
            *(f"competitions/{league.public_id}/{part}" for part in ("standings/", "rounds/")),
            *club_life.hold_a_night(league.club, people),
            *club_life.play_a_duplicate_deal(league.club, people, work),
            *club_life.review(Record.objects.earliest("pk"), people[0]),
            *club_life.look_for_a_game(people[2]),
        ]
        ann, bo, di = *people[:2], sign_up("di")
        members.try_again(Record.objects.filter(game="pollinators").earliest("pk"), ann)
        own_paths = [
            *members.choose_settings(ann, bo, di),
            *members.deal_with_rudeness(league.club, ann, bo, di),
            *members.run_the_club(league.club, ann, bo),
            *members.play_alone(ann, work),
            *members.think_ahead(running[0], [ann, bo]),
            *members.open_the_house_club(ann),
            *members.connect_other_services(league.club, ann),
        ]
        (folder / "token.txt").write_text(issue_token(ann.user, "Ann's script") + "\n")
        write_answers(folder, paths, running)
        write_json(folder / "own-answers.json", {p: members.call(ann, "get", p) for p in own_paths})
        with backup() as made:
            (folder / "site.sqlite3.gz").write_bytes(gzip.compress(made.read_bytes(), mtime=0))


def sign_up(name):
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, "a salt that is long enough", iterations=1000)
    return User.objects.create(username=name, password=hashed, is_staff=name == "ann").player


def play_half_a_season(people):
    ann, bo, _ = people
    running = []
    for game in all_games():
        play_out(start(ann, bo, game=game.name, rated=True), work)
        match = start(bo, ann, "bot:easy", game=game.name, rated=True, clock=CLOCK_PRESETS["days"])
        while not is_worth_keeping(reread(match)):
            step(match)
        chat.say(match, ann, "Back tomorrow")
        running.append(match)
    club = found_club(ann, name="Rose Growers", open=True)
    terms = {"kind": "league", "game": "pollinators", "seats": 2, "repeats": False}
    league = setup.create_competition(club, ann, name="Winter League", **terms)
    for player in people:
        entries.enter(league, player)
    setup.start_now(league, ann)
    played, begun, *_ = [fixture.match for fixture in league.fixtures.in_play().order_by("pk")]
    play_out(played, work)
    step(begun)
    return league, running


def is_worth_keeping(table):
    """Well into the game, with a move that can be taken back."""
    is_late = table.match.round >= LAST_ROUND_PLAYED.get(table.match.game, 1)
    return is_late and any(map(table.can_undo, table.seats))


def work(sweep=True):
    """Outside a transaction, tasks have already run."""
    for job in PERIODIC_JOBS if sweep else ():
        job.run()


def write_answers(folder, paths, running):
    paths = paths + [f"ratings/?game={game.name}" for game in all_games()]
    records = Record.objects.visible_to(None).order_by("pk")
    paths += [f"records/{record.public_id}/" for record in records]
    for record in records.filter(source=Record.Source.ONLINE):
        name = f"record-{record.pk}-{record.game}.json"
        (folder / name).write_bytes(ask(f"records/{record.public_id}/export/").content)
    answers = {path: ask(path).json() for path in paths}
    for match in running:
        answer = ask(path := f"matches/{match.public_id}/").json()
        answers[path] = {field: answer[field] for field in RUNNING_FIELDS}
    write_json(folder / "answers.json", answers)
    write_json(folder / "openapi.json", ask("schema/").json())


def write_json(file, value):
    file.write_text(json.dumps(value, indent=1) + "\n")


def ask(path):
    answer = Client().get(f"/api/v1/{path}")
    assert answer.status_code == 200, (path, answer.content)
    return answer
