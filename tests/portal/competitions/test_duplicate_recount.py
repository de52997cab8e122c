"""A duplicate season goes through random upheavals, and must add up after every one."""

import random
from contextlib import suppress

import pytest
from django.db import transaction

from portal.competitions.services import deals, entries
from portal.core.exceptions import Refusal
from portal.matches.services.leaving import resign
from portal.records.models import Record
from portal.records.services import void_records
from portal.usersettings.services import delete_account
from tests.portal.competitions.duplicates import attempt, check_standings, close_now, finish
from tests.portal.competitions.test_recount import SEEDS, check_rebuild

EVENTS_A_DEAL = 9


class Upheavals:
    def __init__(self, season, olive, people, chance):
        self.season, self.olive, self.people, self.chance = season, olive, people, chance
        self.begun = set()

    def happen(self):
        playing = [self.finish] * 9 + [self.begin, self.give_up]
        others = [self.enter, self.enter, self.withdraw, self.void, self.restore, self.strike_off]
        event, who = self.chance.choice([*playing, *others]), self.chance.choice(self.people)
        with suppress(Refusal), transaction.atomic():
            event(who)

    def begin(self, who):
        match = attempt(self.season, who)
        self.begun.add(who)
        return match

    def finish(self, who):
        if not (match := self.begin(who)).is_over:
            finish(match, self.chance.choice([-10, 0, 90, 90, 200]))

    def give_up(self, who):
        resign(self.begin(who).pk, who)

    def enter(self, who):
        entries.enter(self.season, who)

    def withdraw(self, who):
        entries.withdraw(self.season, who, who)

    def void(self, who):
        deals.void_attempt(self.season, self.olive, deal=1, player=who.handle)

    def restore(self, who):
        deals.restore_attempt(self.season, self.olive, deal=1, player=who.handle)

    def strike_off(self, who):
        void_records(Record.objects.filter(placings__player=who)[:1], "Cheating")

    def field(self):
        """Who a deal that closed now would count. The next one begins with nobody."""
        begun, self.begun = self.begun, set()
        return begun | {entry.player for entry in self.season.entries.active()}


@pytest.mark.parametrize("seed", SEEDS)
def test_it_adds_up_after_every_upheaval(make, olive, person, club, clock, work, seed):
    season = make("duplicate", 5, game="rosalie", round_count=4, dropped=1, repeats=False)
    people = [*club.players().exclude(pk=olive.pk), person("late")]
    upheavals, fields = Upheavals(season, olive, people, random.Random(seed)), []
    for number in range(1, 5):
        for _ in range(EVENTS_A_DEAL):
            upheavals.happen()
            check_standings(season, fields)
        if number == 3:
            delete_account(people.pop(0).user)
        fields.append(upheavals.field())
        if number % 2:
            close_now(season, olive)
        else:
            clock.shift(season.round_length)
        work()
        check_standings(season, fields)
    assert season.status == "finished"
    check_rebuild([])
