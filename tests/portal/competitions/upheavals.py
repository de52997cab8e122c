"""The random things that befall a competition in the property test. Any may be refused."""

from datetime import timedelta

from portal.accounts.models import Player
from portal.accounts.services.merging import merge_players
from portal.competitions.formats.ladder_challenges import obstacles
from portal.competitions.services import challenges, entries, moderation, reports, rulings
from portal.competitions.services.claims import Claim
from portal.matches.services.leaving import resign
from portal.usersettings.services import delete_account
from tests.portal.competitions.playing import everyone_moves


class NothingToDo(Exception):
    """The event has nothing to act on just now."""


class Upheavals:
    def __init__(self, competition, olive, person, clock, chance):
        self.competition, self.olive, self.person = competition, olive, person
        self.clock, self.chance = clock, chance

    def events(self):
        """Those that are listed more often happen more often."""
        usual = [self.come_back] * 6 + [self.rule, self.correct, self.withdraw] * 2
        usual += [self.void, self.restore, self.replay, self.delete, self.wait, self.go_down]
        if self.competition.over_the_table:
            usual += [self.report, self.dispute, self.confirm, self.claim] * 2
        else:
            usual += [self.play_and_resign] * 4
        if self.competition.format.has_challenges:
            usual += [self.challenge] * 6 + [self.decline]
        return usual

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToDo
        return self.chance.choice(choices)

    def game(self, *statuses):
        return self.pick(self.competition.fixtures.filter(status__in=statuses).listed())

    def entrant(self, **conditions):
        return self.pick(self.competition.entries.filter(**conditions).in_order()).player

    def member_at(self, game):
        return self.pick(side.player for side in game.seated() if side.player.user)

    def result_for(self, game):
        """Low scores, so that there are ties, and now and then a forfeit."""
        return [
            Claim(score=self.chance.randrange(4), forfeit=side.absent or self.chance.random() < 0.1)
            for side in game.sides.all()
        ]

    def report(self):
        game = self.game("playing", "reported")
        reports.report(game, self.member_at(game), seats=self.result_for(game))

    def dispute(self):
        game = self.game("playing", "reported")
        for side in game.seated():
            if side.player.user:
                reports.report(game, side.player, seats=self.result_for(game))

    def confirm(self):
        game = self.game("reported")
        who = self.pick([self.olive, self.member_at(game)])
        number = self.pick(game.reports.all()).number
        reports.confirm(game, who, revision=game.revision, report=number)

    def play_and_resign(self):
        game = self.game("playing")
        everyone_moves(game.match)
        for side in self.chance.sample(game.seated(), len(game.seated()) - 1):
            resign(game.match_id, side.player)

    def rule(self):
        game = self.game("playing", "reported")
        rulings.set_result(game, self.olive, seats=self.result_for(game))

    def correct(self):
        game = self.game("finished", "void")
        rulings.set_result(game, self.olive, seats=self.result_for(game))

    def void(self):
        rulings.void(self.game("playing", "reported", "finished"), self.olive)

    def restore(self):
        rulings.restore(self.game("void", "finished"), self.olive)

    def replay(self):
        rulings.replay(self.game("void", "finished"), self.olive)

    def withdraw(self):
        leaver = self.entrant(status="entered")
        entries.withdraw(self.competition, self.olive, leaver)

    def come_back(self):
        leaver = self.entrant(status="withdrawn")
        entries.add_entrant(self.competition, self.olive, player=leaver.handle)

    def claim(self):
        """By a newcomer, or by a member who has an entry of their own."""
        guest = self.entrant(player__kind=Player.Kind.GUEST)
        if self.chance.random() < 0.5:
            claimant = self.entrant(player__user__isnull=False)
        else:
            claimant = self.person(f"owner{guest.pk}")
        merge_players(guest, claimant)

    def delete(self):
        delete_account(self.entrant(player__user__isnull=False).user)

    def challenge(self):
        entry = self.pick(self.competition.entries.active().filter(rank__gt=1).in_order())
        free = [each for each, why in obstacles(self.competition, entry).items() if not why]
        rival = self.pick(free).player
        actor = entry.player if entry.player.user else self.olive
        game = challenges.challenge(self.competition, actor, entry.player, [rival])
        if rival.user and self.chance.random() < 0.8:
            challenges.accept(game, rival)

    def decline(self):
        game = self.game("proposed")
        challenges.decline(game, self.member_at(game))

    def wait(self):
        self.clock.shift(self.competition.round_length * self.chance.choice([0.5, 1]))

    def go_down(self):
        """However long the outage, the first request afterwards finds every game as it was."""
        before = list(self.competition.fixtures.values_list("pk", "status"))
        self.clock.outage(timedelta(days=self.chance.choice([1, 45])))
        if self.competition.is_running:
            moderation.resume(self.competition, self.olive)
        assert list(self.competition.fixtures.values_list("pk", "status")) == before
