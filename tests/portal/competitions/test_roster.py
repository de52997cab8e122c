import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.competitions.services import setup
from portal.competitions.services.roster import enter_roster
from portal.core.exceptions import Refusal
from tests.portal.competitions.playing import notices, order


def entered(competition):
    return [str(entry) for entry in competition.entries.in_order()]


@pytest.fixture
def cup(make):
    return make("swiss", start=False, over_the_table=True)


def test_a_look_alike_is_a_new_guest_with_a_warning(cup, olive, club, person):
    club.memberships.create(player=person("Marnie"))
    assert enter_roster(cup, olive, roster="Lia") == []
    warnings = enter_roster(cup, olive, roster="Mamie\nIla")
    assert entered(cup) == ["Lia", "Mamie", "Ila"]
    assert [text.partition(",")[0] for text in warnings] == [
        "Mamie looks like Marnie",
        "Ila looks like Lia",
    ]
    assert notices("Marnie") == []


def test_online_a_look_alike_is_refused_with_a_suggestion(make, olive, club, person):
    club.memberships.create(player=person("Marnie"))
    with pytest.raises(Refusal, match=r"no member called 'Mamie'\. Did you mean Marnie\?"):
        enter_roster(make("swiss", start=False), olive, roster="Mamie")


def test_an_account_outside_the_club_is_pointed_out(make, cup, olive, ann):
    with pytest.raises(Refusal, match="account of that name: invite it"):
        enter_roster(make("swiss", start=False), olive, roster="Ann")
    [warning] = enter_roster(cup, olive, roster="Ann")
    assert "An account is called ann, but is not a member" in warning
    assert not ann.entries.exists()


@pytest.mark.parametrize("hidden", ["\u200b", "\u202e", "\x00", "\u3164"])
def test_invisible_characters_are_refused(cup, olive, hidden):
    with pytest.raises(Refusal, match=r"Line 2: .* invisible or control character"):
        enter_roster(cup, olive, roster=f"Tom\nTo{hidden}m")
    with pytest.raises(Refusal, match="invisible or control character"):
        setup.change_competition(cup, olive, name=f"C{hidden}up")
    assert entered(cup) == []


def test_a_roster_pasted_from_a_file_reads_like_a_clean_one(cup, olive):
    enter_roster(cup, olive, roster="\ufeffOLIVE\r\n Old\u00a0 Tom \r\n\r\nZoe\u0308\t\r\n")
    assert entered(cup) == ["olive", "Old Tom", "Zo\u00eb"]


def test_a_roster_sent_again_only_sets_the_order(cup, olive, club):
    enter_roster(cup, olive, roster="A\nB\nC")
    enter_roster(cup, olive, roster="c\nb\na")
    assert (entered(cup), club.memberships.count()) == (["C", "B", "A"], 4)


def test_a_new_guest_listed_twice_is_refused(cup, olive, club):
    with pytest.raises(Refusal, match="Line 2: tom is listed twice"):
        enter_roster(cup, olive, roster="Tom\ntom")
    assert club.memberships.count() == 1


def test_a_roster_joins_a_running_ladder_in_its_order(make):
    assert order(make("ladder", 1, guests=3, seats=2)) == ["p1", "g1", "g2", "g3"]


def test_a_longer_roster_writes_in_no_more_statements(make, olive):
    def writes(names):
        cup = make("swiss", start=False, over_the_table=True)
        with CaptureQueriesContext(connection) as queries:
            enter_roster(cup, olive, roster="\n".join(f"Guest {n}" for n in names))
        return sum(not query["sql"].startswith("SELECT") for query in queries)

    assert writes(range(4)) == writes(range(100, 140))
