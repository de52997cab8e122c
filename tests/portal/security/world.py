"""People of each kind, and a club and tables with one of everything, public or private."""

import re

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from games import get_game
from portal.accounts.models import User
from portal.accounts.services.tokens import issue_token
from portal.clubs.services import founding, guests, invitations, membership, merges
from portal.competitions.services import challenges, entries, reports, rulings, setup
from portal.competitions.services.claims import Claim
from portal.editions.services.balance import request_report
from portal.imports.services import lifecycle
from portal.matches.services import chat, seating
from portal.matches.services import moderation as refereeing
from tests.portal.playing import reread, start
from tests.portal.security import features, rules

RESULTS = b"game,date,player,score\n1,2026-01-01,spectator,9\n1,2026-01-01,Walk-in,7\n"


class People:
    def __init__(self):
        self.players, self.browsers, self.tokens = {}, {rules.VISITOR: Client()}, {}
        for kind in [*rules.SIX[1:], rules.ORGANISER, rules.STAFF]:
            is_staff = kind in (rules.STAFF, rules.SUSPENDED)
            name = "rival" if kind == rules.RIVAL else kind
            user = User.objects.create_user(name, "", "x", is_staff=is_staff, is_superuser=is_staff)
            self.players[kind], self.tokens[kind] = user.player, issue_token(user, "test")
            self.browsers[kind] = Client()
            self.browsers[kind].force_login(user)
        founding.found_club(self.players[rules.RIVAL], name="Rivals")

    def suspend(self):
        User.objects.filter(username=rules.SUSPENDED).update(is_active=False)


class World:
    def __init__(self, people, *, private, rated=True):
        self.people, self.private, self.rated = people.players, private, rated
        self.word = "Hush" if private else "Open"
        self.seat_tables()
        self.found_club()
        self.hold_competitions()
        for furnish in features.defined("furnish"):
            furnish(self)

    def seat_tables(self):
        player, other = self.people[rules.PLAYER], self.people[rules.SUSPENDED]
        terms = {"private": self.private, "rated": self.rated}
        self.running, self.finished = (start(player, other, **terms) for _ in range(2))
        chat.say(self.running, player, f"{self.word} chat")
        refereeing.end_by_ruling(self.finished.pk, [1, 2])
        self.record = reread(self.finished).match.record
        self.balance_report = request_report(self.record.edition, seats=2, games=0)
        waiting = seating.Terms(get_game("pollinators"), **terms)
        self.waiting = seating.open_table(player, [player, other, None], waiting).match

    def found_club(self):
        self.organiser = organiser = self.people[rules.ORGANISER]
        self.club = club = founding.found_club(organiser, name=f"{self.word} Club", open=True)
        for kind in (rules.PLAYER, rules.SPECTATOR, rules.SUSPENDED):
            membership.join_club(club, self.people[kind])
        membership.set_organiser(club, organiser, self.people[rules.SUSPENDED], True)
        if self.private:
            founding.change_club(club, organiser, open=False, private=True)
        self.guest = guests.add_guest(club, organiser, f"{self.word} Guest").player
        self.invitation = invitations.invite(club, organiser)
        names = [f"{self.word} {name}" for name in ("Double", "Merged", "Removed")]
        double, self.merged, self.removed = guests.add_guests(club, organiser, names)
        merges.merge_guest(club, organiser, self.merged, double)
        membership.remove_member(club, organiser, self.removed)
        self.question = merges.merge_guest(club, organiser, double, self.people[rules.PLAYER])
        self.batch = lifecycle.upload(club, "rosalie", "results.csv", RESULTS, organiser)
        lifecycle.advance(self.batch.pk)

    def hold_competitions(self):
        player, other = self.people[rules.PLAYER], self.people[rules.SUSPENDED]
        self.cup = self.begin("swiss", [player, other])
        self.game = self.cup.fixtures.get()
        evening = self.begin("swiss", [player, other], game="rosalie", over_the_table=True)
        self.reported = evening.fixtures.get()
        reports.report(self.reported, other, seats=[Claim(1), Claim(2)])
        over = self.begin("swiss", [player, self.guest], game="rosalie", over_the_table=True)
        seats = [Claim(1, 120), Claim(2, 90)]
        rulings.set_result(over.fixtures.get(), self.organiser, seats=seats)
        self.ladder = self.begin("ladder", [other, player])
        self.challenge = challenges.challenge(self.ladder, player, player, [other])
        led = self.begin("ladder", [player, other])
        self.challenge_received = challenges.challenge(led, other, other, [player])

    def begin(self, kind, players, **terms):
        usual = {"name": f"{self.word} Cup", "game": "pollinators", "seats": 2, "rated": self.rated}
        made = setup.create_competition(self.club, self.organiser, kind=kind, **usual | terms)
        for player in players:
            if player.user:
                entries.enter(made, player)
            else:
                entries.add_entrant(made, self.organiser, player=player.name)
        if made.is_open:
            setup.start_now(made, self.organiser)
        return made

    def secrets(self):
        """The names and ids of a private world, which no response to an outsider may contain."""
        things = [self.running, self.finished, self.waiting, self.record, self.game.match]
        things += [*self.club.competitions.all(), *self.club.record_set.all(), self.game]
        found = [self.word, self.club.slug, self.guest.handle, *(each.public_id for each in things)]
        return found + [secret for more in features.defined("secrets") for secret in more(self)]

    def address(self, route, method="GET"):
        """The route's path, with each * replaced by an object that the route can act on."""
        last = route.rstrip("/").rpartition("/")[2]
        table = {"join": self.waiting, "leave": self.waiting, "bots": self.waiting}.get(last)
        table = self.finished if last == "rematch" else table or self.running
        fixture = self.reported if last in ("confirm", "report", "*") else self.game
        if last in ("accept", "decline"):
            fixture = self.challenge_received
        elif last == "retract" or method == "DELETE":
            fixture = self.challenge
        named = {
            "matches": table.public_id,
            "tables": table.public_id,
            "records": self.record.public_id,
            "clubs": self.club.slug,
            "competitions": (self.ladder if last == "challenge" else self.cup).public_id,
            "fixtures": fixture.public_id,
            "invitations": (self.question if last == "decline" else self.invitation).token,
            "merges": self.merged.handle,
            "removals": self.removed.handle,
            "import": self.batch.public_id,
            "guests": self.guest.handle,
            "editions": self.record.edition_id,
            "balance": self.balance_report.public_id,
            "games": "rosalie",
            "characters": "ringo",
            "versus": rules.SPECTATOR,
            "confirm-email": self.email_key() if "confirm-email/*" in route else "",
        }
        for more in features.defined("named"):
            named |= more(self, route, method)
        path = re.sub(r"([\w-]+)/\*", lambda at: f"{at[1]}/{named.get(at[1], rules.PLAYER)}", route)
        return path.replace("*", "x")

    def email_key(self):
        user = self.organiser.user
        address = EmailAddress.objects.get_or_create(user=user, email="organiser@example.org")[0]
        return EmailConfirmationHMAC(address).key

    def body(self, route):
        """A request body that passes any route's validation, so that permissions decide."""
        seats = 2 if route == "/api/v1/competitions/" else [{"place": 1}, {"place": 2}]
        body = {
            **{"move": "end", "step": 0, "order": "x", "active": False, "text": "Hello"},
            **{"club": self.club.slug, "kind": "swiss", "game": "rosalie", "name": "x"},
            **{"defenders": [rules.SUSPENDED], "defender": rules.SUSPENDED, "level": "easy"},
            **{"revision": 1, "reason": "A reason", "seats": seats},
        }
        for more in features.defined("body"):
            body |= more(self, route)
        return body
