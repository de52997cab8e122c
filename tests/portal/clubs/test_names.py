import pytest

from portal.accounts.names import clean_name
from portal.clubs.queries import Directory
from portal.clubs.services import founding, guests, membership
from portal.core.exceptions import Conflict, Refusal


@pytest.fixture
def club(ann):
    return founding.found_club(ann, name="Thorns", open=True)


@pytest.mark.parametrize(("first", "second"), [("Marnie", "Mamie"), ("Lia", "Ila")])
def test_a_look_alike_is_another_guest_with_a_warning(club, ann, first, second):
    guests.add_guest(club, ann, first)
    assert membership.find_member(club, second) is None
    assert Directory(club).warnings(second) == [f"{second} looks like {first}, who is also here."]
    guest = guests.add_guest(club, ann, second).player
    assert membership.find_member(club, second.upper()) == guest


def test_the_same_name_typed_another_way_is_the_same_guest(club, ann):
    guest = guests.add_guest(club, ann, " Zoe\u0308\u00a0 Li\n").player
    assert guest.name == "Zo\u00eb Li"
    with pytest.raises(Conflict, match="already has"):
        guests.add_guest(club, ann, "ZO\u00cb LI")


def test_an_account_outside_the_club_is_pointed_out(club, ann, bo):
    assert "An account is called bo" in Directory(club).warnings("Bo")[0]
    membership.join_club(club, bo)
    assert Directory(club).warnings("Bo") == []


@pytest.mark.parametrize("hidden", "\u200b\u200d\u202e\u00ad\u3164\u2800\ufe0f\x00\x1b\n\u2028")
def test_hidden_characters_are_refused_in_any_name(club, ann, hidden):
    name, guest = f"Di{hidden}na", guests.add_guest(club, ann, "Di").player
    for attempt in (
        lambda: guests.add_guest(club, ann, name),
        lambda: guests.rename_guest(club, ann, guest, name),
        lambda: founding.found_club(ann, name=name),
        lambda: founding.change_club(club, ann, name=name),
    ):
        with pytest.raises(Refusal, match=rf"U\+{ord(hidden):04X}"):
            attempt()


@pytest.mark.parametrize("name", ["علی\u200cمحمد", "Roses \u2764\ufe0f", "👩\u200d🌾 Club", "山田"])
def test_joiners_that_are_part_of_the_spelling_are_kept(name):
    assert clean_name(name) == name
