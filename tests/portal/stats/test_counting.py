"""Figures kept game by game are those that `rosarium rebuild` gives."""

from contextlib import suppress
from io import StringIO

from django.core.management import call_command
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.results import places_by
from portal.accounts.models import Player
from portal.accounts.services.merging import merge_players
from portal.clubs.models import Club
from portal.core.exceptions import Conflict
from portal.ratings.models import Rating, RatingList
from portal.ratings.tasks import refresh_ratings
from portal.records.models import Record
from portal.records.services import (
    correct_record,
    delete_records,
    overrule_record,
    restore_for_club,
    void_for_club,
    void_records,
)
from portal.solo.models import Best, LastTen
from portal.solo.tasks import refresh_entries
from portal.stats.models import Appearance, Career, Owed
from portal.stats.services import recount
from portal.stats.services.tallies import TALLIES
from portal.stats.tasks import count_records
from tests.portal.racing import together
from tests.portal.stats.histories import CARD, A, B, C, game, house_edition, seat

index = st.integers(0, 99)
seats = st.lists(
    st.tuples(
        st.integers(0, 4), st.sampled_from([-10, 100, 100, 260]), st.sampled_from([0, 0, 0, 1])
    ),
    min_size=1,
    max_size=3,
    unique_by=lambda each: each[0],
)
kinds = st.sampled_from(["open", "open", "club", "club", "table", "private", "house", "casual"])
playing = st.tuples(st.just("play"), seats, st.sampled_from([-1, 0, 0, 1, 40]), kinds)
steps = st.one_of(
    playing,
    st.tuples(st.just("task"), index),
    st.tuples(st.just("task"), index),
    st.tuples(st.just("settle")),
    st.tuples(st.sampled_from(["void", "delete", "correct", "merge", "flip_club"]), index),
    st.tuples(st.sampled_from(["overrule", "void_for_club", "restore"]), index),
)


class Site:
    """Things happen to it, and its tasks run in any order, any number of times or not at all."""

    def __init__(self, people, work):
        self.guest = Player.objects.create_unregistered(Player.Kind.GUEST, "Guest")
        self.players = [*people, Player.objects.bot("easy"), self.guest]
        self.club = Club.objects.create(slug="shed", name="Shed")
        self.settle = work

    def play(self, table, day, kind):
        players = {self.players[number]: (score, left) for number, score, left in table}
        places = places_by([score for score, _ in players.values()])
        placings = [
            seat(player, place, score, character, left=bool(left), traits=[CARD] * (character == A))
            for (player, (score, left)), place, character in zip(
                players.items(), places, [A, B, C], strict=False
            )
        ]
        fields = {
            "club": {"club": self.club},
            "table": {"club": self.club, "source": "table"},
            "private": {"private": True},
            "house": {"edition": house_edition()},
            "casual": {"rated": False},
        }
        game(*placings, day=day, **fields.get(kind, {}))

    def task(self, number):
        tasks = [(count_records,)] * 4
        tasks += [(refresh_ratings, each.pk) for each in RatingList.objects.order_by("pk")]
        tasks += [(refresh_entries, each.pk) for each in self.players]
        task, *arguments = tasks[number % len(tasks)]
        task(*arguments)

    def void(self, number):
        void_records(self._some(number), "A test")

    def delete(self, number):
        delete_records(self._some(number))

    def overrule(self, number):
        for record in self._some(number, club=self.club):
            placings = list(record.placings.all())
            placings[0].place, placings[0].score = len(placings), number
            placings[-1].place = 1
            overrule_record(record, placings)

    def void_for_club(self, number):
        for record in self._some(number, club=self.club):
            void_for_club(record, "A test")

    def restore(self, number):
        for record in self._some(number, club=self.club):
            restore_for_club(record, as_played=number % 2 == 0)

    def correct(self, number):
        for record in self._some(number, as_played=[]):
            placings = list(record.placings.all())
            for placing, place in zip(
                placings, [each.place for each in placings][::-1], strict=True
            ):
                placing.place, placing.score = place, number
            correct_record(record, placings[:2])

    def merge(self, number):
        if self.players[-1] is self.guest:
            heir = self.players[number % 3]
            with suppress(Conflict):
                merge_players(self.guest, heir)
                self.players[-1] = heir

    def flip_club(self, number):
        self.club.private = not self.club.private
        self.club.save()

    def _some(self, number, **wanted):
        records = list(Record.objects.filter(**wanted).order_by("pk"))
        return [records[number % len(records)]] if records else []


def figures():
    def stored(model):
        fields = [field.attname for field in model._meta.fields if field.name != "id"]
        return sorted(model.objects.values_list(*fields), key=repr)

    return {model: stored(model) for model in (Appearance, *TALLIES, Best, LastTen, Rating)}


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(playing, min_size=2, max_size=4), st.lists(steps, min_size=6, max_size=14))
def test_any_order_of_events_and_tasks_gives_the_figures_of_a_rebuild(
    ann, bo, cy, work, first, then
):
    with transaction.atomic():
        site = Site([ann, bo, cy], work)
        for name, *arguments in [*first, ("settle",), *then]:
            getattr(site, name)(*arguments)
            connection.run_on_commit.clear()  # Lose every task, so the periodic ones must act.
        work()
        kept = figures()
        call_command("rebuild", stdout=StringIO())
        assert figures() == kept
        transaction.set_rollback(True)


def test_nothing_is_left_of_deleted_games(season, work):
    delete_records(season)
    work()
    assert not any(figures().values())


def test_batches_make_no_difference_and_a_rebuild_mends_damage(season, monkeypatch):
    kept = figures()
    assert all(kept.values())
    for model in TALLIES:
        model.objects.update(games=99, counts='{"all":[99]}')
    Best.objects.update(score=1)
    monkeypatch.setattr(recount, "BATCH", 2)
    call_command("rebuild", stdout=StringIO())
    assert figures() == kept
    assert not Owed.objects.exists()


def test_two_workers_count_a_game_once(transactional_db, ann, bo, monkeypatch):
    monkeypatch.setattr("portal.stats.receivers.enqueue_on_commit", lambda *task: None)
    for day in range(3):
        game(seat(ann, 1, 2, A), seat(bo, 2, 1, B), day=day)
    together(count_records, count_records)
    assert [each.games for each in Career.objects.all()] == [3, 3]
