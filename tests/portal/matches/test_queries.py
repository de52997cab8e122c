import gc
import weakref

from django.db import connection
from django.forms import model_to_dict

from portal.matches.models import Match
from portal.matches.queries import read_match
from portal.matches.services.moves import make_move
from portal.matches.time_controls import Clock
from tests.portal.playing import start


def test_plain_sql_reads_what_the_orm_reads(ann, bo):
    stored = Match.objects.get(pk=start(ann, bo, clock=Clock("live", 300, 20)).pk)
    match, seats = read_match(stored.pk)
    ours = [match, *seats, *(seat.player for seat in seats)]
    theirs = [stored, *stored.seats.all(), ann, bo]
    assert ours == theirs
    assert [repr(model_to_dict(row)) for row in ours] == [
        repr(model_to_dict(type(row).objects.get(pk=row.pk))) for row in theirs
    ]
    assert {(row._state.db, row._state.adding) for row in ours} == {("default", False)}


def test_a_column_that_was_left_out_is_read_when_asked_for(ann, bo):
    _, seats = read_match(start(ann, bo).pk)
    assert "username" in seats[0].player.user.get_deferred_fields()
    assert seats[0].player.user.username == "ann"


def test_a_move_takes_two_round_trips_on_postgresql(ann, bo, work, django_assert_num_queries):
    match = start(ann, bo)
    work(sweep=False)
    # Besides the savepoint and its release, which stand for the transaction in a test.
    with django_assert_num_queries(2 + (2 if connection.vendor == "postgresql" else 7)):
        make_move(match.pk, ann, "end", 0)
        work(sweep=False)


def test_a_loaded_match_is_freed_without_the_garbage_collector(ann, bo):
    match = start(ann, bo)
    gc.disable()
    try:
        user = weakref.ref(read_match(match.pk)[1][0].player.user)
        assert user() is None
    finally:
        gc.enable()
