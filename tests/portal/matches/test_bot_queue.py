import pytest

from games import get_game
from portal.accounts.models import Player
from portal.clubs.models import Club, Membership
from portal.core.tasks.leases import LEASE_SECONDS
from portal.matches.services import seating
from portal.matches.services.bot_queue import serve_next
from portal.matches.services.moves import make_move
from tests.portal.playing import start


def bots_alone(maker, **terms):
    bot = Player.objects.bot("easy")
    terms = seating.Terms(get_game("pollinators"), **terms)
    return seating.open_table(maker, [bot, bot], terms).match.pk


def waiting_person(player):
    match = start(player, "bot:easy")
    make_move(match.pk, player, "end", 0)
    return match.pk


def served(times, meanwhile=lambda: None):
    """The tables that a worker takes, if none of them ever leaves the queue."""
    taken = []

    def play(match_id):
        taken.append(match_id)
        meanwhile()
        return True

    for _ in range(times):
        serve_next(play)
    return taken


def test_a_person_is_served_before_older_tables_of_bots_alone(ann, bo):
    for _ in range(3):
        bots_alone(ann)
    table = waiting_person(bo)
    assert served(2) == [table, table]


@pytest.mark.parametrize("open_table", [bots_alone, waiting_person])
def test_accounts_take_turns_however_many_tables_each_has(ann, bo, open_table):
    anns, bos = [open_table(ann) for _ in range(4)], open_table(bo)
    assert served(4) == [anns[0], bos] * 2


def test_an_organisers_clubs_have_one_share_between_them(ann, bo):
    tables = []
    for slug in ("one", "two", "three"):
        club = Club.objects.create(slug=slug, name=slug)
        Membership.objects.create(club=club, player=ann, is_organiser=True)
        tables.append(bots_alone(None, club=club, arranged=True))
    bos = bots_alone(bo)
    assert served(4) == [tables[0], bos] * 2


def test_a_table_has_one_worker_at_a_time(ann):
    table, by_another = waiting_person(ann), []
    assert served(1, lambda: by_another.extend(served(1))) == [table]
    assert by_another == []


def test_bots_alone_leave_a_worker_free_for_people(ann, bo):
    bots_alone(ann), bots_alone(bo)

    def another_worker_looks():
        assert served(1) == []
        table = waiting_person(bo)
        assert served(1) == [table]

    assert len(served(1, another_worker_looks)) == 1


def test_a_broken_table_waits_a_while_and_the_others_go_on(ann, wait):
    broken, sound = bots_alone(ann), bots_alone(ann)
    with pytest.raises(ZeroDivisionError):
        serve_next(lambda match_id: 1 / 0)
    assert served(1) == [sound]
    wait(seconds=LEASE_SECONDS + 1)
    assert served(1) == [broken]
