"""Thirty members use the house club for three seasons, and nobody is in charge."""

import random
from datetime import timedelta

from django.utils import timezone

from portal.accounts.models import User
from portal.competitions.models import Competition, LogLine
from portal.competitions.queries import trophies
from portal.competitions.queries.rankings import rankings
from portal.competitions.services import challenges, entries
from portal.competitions.tasks import find_competitions_due
from portal.matches.services import moderation
from tests.portal.competitions import duplicates, test_recount

SEASONS, WEEKS = 3, 18
WHO_ENTERS = {
    "Rosalie league": range(8),
    "Pollinators league": range(8, 16),
    "Rosalie weekly deal": range(16, 22),
    "Rosalie ladder": range(22, 26),
    "Pollinators ladder": range(26, 30),
}


class Members:
    """Of each competition's entrants, the last enters and never comes back."""

    def __init__(self):
        everyone = [User.objects.create_user(f"m{number}").player for number in range(30)]
        self.chance, self.fields = random.Random(1), {}
        self.of = {name: [everyone[n] for n in numbers] for name, numbers in WHO_ENTERS.items()}
        for name, players in self.of.items():
            for player in players:
                entries.enter(self.current(name), player)
        self.gone = [players.pop() for players in self.of.values()]

    def current(self, name):
        return Competition.objects.under_way().get(name=name)

    def visit(self, week):
        User.objects.exclude(player__in=self.gone).update(last_seen=timezone.now())
        for name, players in self.of.items():
            competition = self.current(name)
            if competition.format.has_deals:
                self.play_the_deal(competition, players)
            elif competition.format.has_challenges and week % 6 == 1:
                lower, upper = (
                    e.player for e in competition.entries.filter(rank__lte=2).order_by("-rank")
                )
                challenges.accept(challenges.challenge(competition, lower, lower, [upper]), upper)
            elif competition.is_open and competition.season <= SEASONS:
                for player in players:
                    entries.enter(competition, player)
            self.play_games(competition)

    def play_the_deal(self, season, players):
        for player in self.chance.sample(players, 2):
            if not season.entries.active().filter(player=player).exists():
                entries.enter(season, player)  # They had dropped out, and come back.
            duplicates.attempt(season, player, self.chance.randrange(100, 104))
        field = {entry.player for entry in season.entries.active()}
        self.fields.setdefault(season, []).append(field)

    def play_games(self, competition):
        """Games with an absentee are left to the clocks and the deadline."""
        for game in competition.fixtures.in_play().exclude(sides__entry__player__in=self.gone):
            moderation.end_by_ruling(game.match_id, self.chance.sample([1, 2], 2))


def test_three_seasons_run_with_nobody_in_charge(clock, house, work, monkeypatch):
    monkeypatch.setattr("portal.matches.tasks.play_one_plan", lambda match_id: False)
    members = Members()
    for week in range(WEEKS):
        members.visit(week)
        work(sweep=False)
        clock.shift(timedelta(days=7))
        work()
        find_competitions_due()  # A season that has just been opened starts in the next sweep.
        work(sweep=False)

    assert not house.organisers().exists()
    assert not LogLine.objects.exclude(actor=None).exists()
    for name in ("Rosalie league", "Pollinators league", "Rosalie weekly deal"):
        *played, latest = Competition.objects.filter(name=name).order_by("season")
        assert [each.status for each in played] == ["finished"] * SEASONS
        for season in played:
            if season.format.has_deals:
                duplicates.check_standings(season, members.fields[season])
            else:
                test_recount.check_standings(season, rankings(season))
            assert trophies.podium(season)[0].rank == 1
        assert not played[1].entries.active().filter(player__in=members.gone).exists()
        # Nobody has reconfirmed for a fourth league season, so it waits.
        assert latest.is_running == latest.format.has_deals
    for name in ("Rosalie ladder", "Pollinators ladder"):
        ladder = members.current(name)
        assert {row.entry.player for row in rankings(ladder)[0].rows} == set(members.of[name])
        assert ladder.fixtures.filter(status="finished").count() == SEASONS
