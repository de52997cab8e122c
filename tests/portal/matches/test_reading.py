from django.forms import model_to_dict

from portal.matches.models import Match
from portal.matches.reading import read_match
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
