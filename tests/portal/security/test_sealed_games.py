"""Walks every route and socket while a deal is open, and looks for what its seal must hide."""

import itertools
import re
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from django.contrib import admin
from django.core import mail
from django.db import connections, transaction

from games import get_game
from portal.accounts.models import Notice
from portal.clubs.models import Post, Webhook
from portal.clubs.services.founding import found_club
from portal.competitions.formats import duplicate_deals
from portal.competitions.services import entries, setup
from portal.matches.models import Match
from portal.records.models import UNTIL_OPENED
from portal.solo.services import daily
from tests.portal.competitions.duplicates import attempt, close_now, finish
from tests.portal.security import rules
from tests.portal.security.test_access import OF_A_TABLE, RULES, ask, try_socket, verdict
from tests.portal.security.world import People, World

SCORE, PAR = 987_001, 987_002
"""Scores that nothing else on a page could be mistaken for. Their halves begin with 4935."""
SHOWS_A_SCORE = re.compile(r"\b(987,?00[12]|493,?50[01])\b")
ONLOOKERS = [rules.VISITOR, rules.SPECTATOR, rules.ORGANISER, rules.STAFF]


@pytest.fixture(autouse=True)
def _seeds(monkeypatch):
    seeds = itertools.count(0xFEEDFACE << 96)
    for module in (duplicate_deals, daily):
        monkeypatch.setattr(module, "new_seed", lambda: next(seeds))


class Sealed:
    """A world in which the player has finished a deal and the daily challenge, and the bot too.

    The spectator and the organiser are rival entrants, and the stranger is in mid-game.
    """

    def __init__(self, people, world):
        self.world, everyone = world, people.players
        self.season = season = setup.create_competition(
            world.club, world.organiser, kind="duplicate", game="rosalie", name="Sealed"
        )
        for who in (rules.PLAYER, rules.SPECTATOR, rules.STRANGER, rules.ORGANISER):
            entries.enter(season, everyone[who])
        setup.start_now(season, world.organiser)
        finished = attempt(season, everyone[rules.PLAYER], SCORE)
        running = attempt(season, everyone[rules.STRANGER])
        par = season.deals.get().par
        finish(par, PAR)
        challenge = daily.attempt_today(get_game("rosalie"), everyone[rules.PLAYER])
        finish(challenge, 55)  # The daily board shows scores at once. Only its games are sealed.
        Match.objects.update(bots_called=None)
        self.matches = [Match.objects.get(pk=m.pk) for m in (finished, running, par, challenge)]
        self.games = [each for match in self.matches for each in (match, match.record) if each]
        self.seeds = {match.seed for match in self.matches}
        self.aim_at(self.matches[0])

    def visits(self):
        """Every onlooker at the finished attempt, and one with the most rights at each other."""
        finished, running, par, challenge = self.matches
        others = [(running, rules.ORGANISER), (par, rules.ORGANISER), (challenge, rules.STAFF)]
        return [*((finished, who) for who in ONLOOKERS), *others]

    def aim_at(self, match):
        self.target = match

    def address(self, route, method="GET"):
        match = self.target
        named = {"tables": match, "matches": match, "records": match.record or match}
        ids = {kind: each.public_id for kind, each in named.items()}
        ids |= {"competitions": self.season.public_id, "deals": 1}
        aimed = re.sub(r"(\w+)/\*", lambda at: f"{at[1]}/{ids.get(at[1], '*')}", route)
        return self.world.address(aimed, method)

    def body(self, route):
        record = self.matches[0].record.public_id
        return self.world.body(route) | {"record": record, "at": 0, "seat": 0}

    def leaks(self, text, ids=True):
        secrets = [*self.seeds, *(each.public_id for each in self.games if ids)]
        return [each for each in secrets if each in text] + SHOWS_A_SCORE.findall(text)


@pytest.fixture
def site(db, work):
    people = People()
    world = World(people, private=False)
    Webhook.objects.create(club=world.club, url="", quiet_until=UNTIL_OPENED)
    sealed = Sealed(people, world)
    work()
    return people, sealed


def told(sealed, answer):
    """What an answer gives away. It may repeat the address that was asked for."""
    asked = answer.wsgi_request.path
    return [each for each in sealed.leaks(answer.said + str(answer.headers)) if each not in asked]


def listings(sealed):
    """Addresses with the queries that `ask` does not send."""
    club = f"game=rosalie&club={sealed.world.club.slug}"
    for query in (club, "game=rosalie&seats=1&bots=true", f"game=rosalie&player={rules.PLAYER}"):
        for path in ("/records/", "/characters/", f"/players/{rules.PLAYER}/", "/solo/"):
            yield f"{path}?{query}"
        yield f"/records/?{query}&csv=games"
        for path in ("records", "appearances", "matches", "characters", "solo"):
            yield f"/api/v1/{path}/?{query}"
    yield "/players/bot:hard/?game=rosalie"


def admin_pages(sealed):
    for model in admin.site._registry:
        yield f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
    for game in sealed.games:
        yield f"/admin/{game._meta.app_label}/{game._meta.model_name}/{game.pk}/change/"


def test_nothing_gives_away_a_sealed_game_its_score_or_its_seed(site, work):
    (people, sealed), faults = site, []
    for route, methods in RULES.items():
        if OF_A_TABLE.search(route):
            for (match, who), method in itertools.product(sealed.visits(), methods):
                sealed.aim_at(match)
                answer = ask(people, who, method, route, sealed)
                if verdict(answer) != "refused" or told(sealed, answer):
                    faults.append(f"{method} {route} as {who}: {answer.status_code}")
        elif "GET" in methods and route != "/api/v1/schema/":
            for who in (rules.ORGANISER, rules.STAFF):  # Nobody else is shown more than these.
                if found := told(sealed, ask(people, who, "GET", route, sealed)):
                    faults.append(f"{route} tells {who} of {found}")

    staff = people.browsers[rules.STAFF]
    for path in admin_pages(sealed):  # It names games, but their ids open nothing.
        faults += [
            f"{path} tells of {each}" for each in sealed.leaks(staff.get(path).text, ids=False)
        ]
    for path in listings(sealed):
        if found := sealed.leaks(b"".join(staff.get(path)).decode()):
            faults.append(f"{path} tells staff of {found}")
    others = Notice.objects.filter(user__username__in=ONLOOKERS)
    sent = [*(f"{each} {each.path}" for each in others), *map(str, Post.objects.all())]
    faults += sealed.leaks(" ".join([*sent, *(each.body for each in mail.outbox)]))
    assert not faults, "\n".join(faults)
    sealed.aim_at(sealed.matches[0])
    check_its_own_player_is_not_told_the_seed(people, sealed)

    # The same search finds it all once the deal has closed, so it does look in the right places.
    close_now(sealed.season, sealed.world.organiser)
    work()
    for route in ("/records/*/", "/competitions/*/deals/*/", "/api/v1/records/*/export/"):
        assert told(sealed, ask(people, rules.VISITOR, "GET", route, sealed)), route


def check_its_own_player_is_not_told_the_seed(people, sealed):
    for route, methods in RULES.items():
        if re.search(r"/(tables|matches|records|competitions)/\*|/data\.json|/daily/", route):
            for method in methods.keys() & {"GET", "POST"} if "organise" not in route else ():
                answer = ask(people, rules.PLAYER, method, route, sealed)
                assert not any(seed in answer.said for seed in sealed.seeds), route
                if method == "POST" and re.search("/(review|retry)/", route):
                    assert answer.status_code >= 400 or "unavailable" in answer.said, route


@pytest.mark.django_db(transaction=True)
async def test_no_socket_watches_a_sealed_game():
    @transaction.atomic  # So that no bot is called before `Sealed` has stood them down.
    def prepare():
        people = People()
        organiser = people.players[rules.ORGANISER]
        club = found_club(organiser, name="Club", open=True)
        return people, Sealed(people, SimpleNamespace(club=club, organiser=organiser))

    people, sealed = await sync_to_async(prepare)()
    for match, who in itertools.product(sealed.matches, ONLOOKERS):
        token = people.tokens.get(who)
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        assert await try_socket(f"/ws/matches/{match.public_id}/", headers) == (False, False)
    await sync_to_async(connections.close_all)()
    channel_layers.backends.clear()
