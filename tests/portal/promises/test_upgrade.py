"""Games that 0.1.0 counted in the wrong places are sorted out on upgrading."""

from importlib import import_module
from itertools import product

from django.apps import apps

from portal.clubs.models import Club
from portal.matches.models import Match
from portal.matches.services import leaving
from portal.matches.services.ending import finish_with_places
from portal.matches.services.locking import locked
from portal.ratings.models import Rating
from portal.records.models import Departure, Record
from portal.records.signals import records_changed
from tests.portal.playing import record, reread, start, step

UPGRADE = import_module("portal.stats.migrations.0004_sort_out_old_results")


def test_old_rulings_and_forfeits_leave_the_site_list(ann, bo, work):
    club = Club.objects.create(slug="shed", name="Shed")

    def settled(*, begun, resigned):
        match = start(ann, bo, rated=True, club=club, arranged=True)
        while begun and not reread(match).everyone_has_moved:
            step(match)
        with locked(match.pk) as table:
            if resigned:
                leaving.leave(table, table.seat_of(bo), Departure.RESIGNED, "resigns")
            finish_with_places(table, [1, 2], Record.Source.ADJUDICATED)
        return table.match.record

    for begun, resigned in product((True, False), repeat=2):
        settled(begun=begun, resigned=resigned)
    Record.objects.update(club_only=False, pool="site")  # As 0.1.0 stored them.
    records_changed.send(Record, records=list(Record.objects.all()))
    record(ann, private=True)
    record(ann, bo, club=club, source="imported")
    Record.objects.update(club_only=False, rated=True)
    solo = start(ann, game="rosalie", private=True, options={})
    Match.objects.update(rated=True)
    work()
    assert {rating.games for rating in Rating.objects.listed("pollinators")} == {4}

    UPGRADE.carry_over_matches(apps, None)
    UPGRADE.sort_out_records(apps, None)
    work()
    rows = Record.objects.order_by("pk").values_list("source", "club_only", "pool", "rated")
    assert list(rows) == [
        ("online", False, "site", True),
        ("adjudicated", True, "", True),
        ("forfeit", True, "", True),
        ("adjudicated", True, "", True),
        ("online", False, "", False),
        ("imported", True, "", True),
    ]
    assert {rating.games for rating in Rating.objects.listed("pollinators")} == {1}
    assert {rating.games for rating in Rating.objects.listed("pollinators", club=club)} == {5}
    assert not reread(solo).match.rated
