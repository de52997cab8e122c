import pytest
from django.core.management import CommandError

from portal.clubs.services.guests import add_guest
from portal.clubs.services.membership import remove_member


def file(*pairs):
    rows = (f"2026-03-14,{one},{other}" for one, other in pairs)
    return "\n".join(["date,winner,loser", *rows])


def test_a_member_is_matched_and_an_account_outside_the_club_is_not(run_import, club, ann, bo):
    assert run_import(file(("ANN", "Bo")))["guests"] == ["Bo"]
    assert (ann.placings.count(), bo.placings.count()) == (1, 0)


@pytest.mark.parametrize(
    ("usual", "rare", "doubtful"),
    [
        ("Robert", "Robret", True),
        ("Zoë", "Zoe", True),
        ("Mary Jo", "Mary-Jo", True),
        ("Kate", "Kat", True),
        ("Marnie", "Mamie", True),
        ("Tim", "Tom", False),
        ("p0001", "p0002", False),
    ],
)
def test_a_likely_misspelling_is_pointed_out_and_not_merged(run_import, usual, rare, doubtful):
    report = run_import(file((usual, "X"), (usual, "Y"), (rare, "X")))
    assert rare in report["guests"]
    assert (f"“{rare}” a misspelling of “{usual}”" in str(report["notes"])) == doubtful


def test_a_roster_name_that_an_outside_account_has_is_pointed_out(run_import, club, bo):
    assert "An account is called bo" in str(run_import("Bo\nCy", game=None)["notes"])


@pytest.mark.parametrize(("text", "game"), [("Cy", None), (file(("Cy", "Ann")), "pollinators")])
def test_a_removed_guest_comes_back_as_the_same_person(run_import, club, ann, text, game):
    cy = add_guest(club, ann, "Cy").player
    remove_member(club, ann, cy)
    assert run_import(text, game=game)["guests"] == ["Cy"]
    assert set(club.players()) == {ann, cy}


def test_rivals_are_never_taken_for_one_person(run_import):
    assert "misspelling" not in str(run_import(file(("Anna", "Anne")))["notes"])


def test_a_correction_is_remembered(run_import, club, ann):
    assert run_import(file(("Annie", "Bo")), "--same", "annie=Ann")["guests"] == ["Bo"]
    assert run_import(file(("Cy", "Annie")))["guests"] == ["Cy"]
    assert ann.placings.count() == 2


@pytest.mark.parametrize(
    ("same", "fault"), [("Ann=Bo", "Line 2: Two names"), ("Ann=Di", "neither a member nor")]
)
def test_a_correction_that_cannot_be_is_a_fault(run_import, same, fault):
    with pytest.raises(CommandError, match=fault):
        run_import(file(("Ann", "Bo")), "--same", same)
