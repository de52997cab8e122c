"""Planned turns, private notes, nudges and gifts of time, through the API."""

import pytest

from portal.accounts.models import Notice
from portal.matches.models import Note
from portal.matches.services.courtesies import MOST_GIFTS
from portal.matches.services.leaving import resign
from portal.matches.services.moves import make_move
from portal.matches.time_controls import CLOCK_PRESETS, DAY
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account
from tests.portal.matches.test_moves import at_the_first_row_pick
from tests.portal.playing import reread, start, step


@pytest.fixture
def ask(api):
    def ask(player, method, match, route="", **body):
        address = f"/api/v1/matches/{match.public_id}/{route}"
        client = api(player)
        if method == "get":
            return client.get(address)
        return getattr(client, method)(address, body, format="json")

    return ask


def play(match, player, *moves):
    for move in moves:
        table = make_move(match.pk, player, move, reread(match).seat_of(player).step)
    return table


def notices(player, kind):
    return Notice.objects.filter(user=player.user, kind=f"matches.{kind}").count()


def test_planned_turns_are_secret_and_played_one_by_one(ann, bo, ask):
    match = start(ann, bo)
    tried = ask(bo, "post", match, "rehearsal/", moves=[]).json()
    assert "end" in [offer["id"] for offer in tried["moves"]]
    saved = ask(bo, "put", match, "plan/", moves=["end", "end"]).json()
    assert [[move["id"] for move in turn] for turn in saved["plan"]] == [["end"], ["end"]]
    seen = ask(ann, "get", match).json()
    assert (seen["plan"], seen["log"], seen["can_plan"]) == ([], [], False)

    for left in (1, 0):
        table = play(match, ann, "end")
        assert (table.state.to_act(), len(table.seats[1].plan)) == ([0], left)
    assert table.everyone_has_moved
    assert play(match, ann, "end").state.to_act() == [1]


def test_a_plan_that_no_longer_fits_lapses_whole_with_a_notice(ann, bo, ask):
    match = at_the_first_row_pick(ann, bo)
    step(match, 0)
    (first,) = step(match, 1).to_act()
    waiting = bo if first.player == ann else ann
    ask(waiting, "put", match, "plan/", moves=["research 1", "end"])
    seat = match.seats.get(player=waiting)
    seat.plan[0][1]["detail"] = "Another price."
    seat.save()

    table = play(match, first.player, "research 1", "end")

    assert (table.to_act()[0].step, table.to_act()[0].plan) == (seat.step, [])
    assert ask(waiting, "get", match).json()["log"][-1]["text"].startswith("Your plan lapsed.")
    assert "lapsed" not in str(ask(first.player, "get", match).json())
    assert notices(waiting, "plan_lapsed") == 1


def test_a_plan_is_withdrawn_by_asking_by_moving_or_by_leaving(ann, bo, ask):
    match = at_the_first_row_pick(ann, bo)
    play(match, ann, "row hire")
    for withdraw in (
        lambda: ask(ann, "delete", match, "plan/"),
        lambda: play(match, ann, "row develop"),
        lambda: resign(match.pk, ann),
    ):
        assert ask(ann, "put", match, "plan/", moves=["research 1", "end"]).json()["plan"]
        withdraw()
        assert reread(match).seats[0].plan == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"moves": ["fly"]}, "illegal_move"),
        ({"moves": ["research 1"]}, "unfinished_turn"),
        ({"moves": ["research 1", "end"], "details": ["Gain 9 Coins.", ""]}, "cost_changed"),
        ({"moves": ["end"] * 61}, "invalid"),
    ],
)
def test_a_bad_plan_is_refused(ann, bo, ask, body, code):
    match = at_the_first_row_pick(ann, bo)
    play(match, ann, "row hire")
    assert ask(ann, "put", match, "plan/", **body).json()["code"] == code
    assert ask(bo, "put", match, "plan/", moves=[]).json()["code"] == "cannot_plan"


def test_notes_are_private_and_never_overwritten_from_a_stale_page(ann, bo, cy, ask, api):
    match = start(ann, bo)
    for _ in range(2):
        assert ask(ann, "put", match, "note/", text="Bees\n", replaces="").status_code == 200
    assert ask(ann, "put", match, "note/", text="Moths", replaces="").status_code == 409
    assert ask(ann, "put", match, "note/", text="x" * (Note.LONGEST + 1)).status_code == 400
    assert ask(bo, "get", match, "note/").json()["text"] == ""
    assert ask(cy, "get", match, "note/").status_code == 403

    kept = [{"table": match.public_id, "text": "Bees\n"}]
    assert api(ann).get("/api/v1/me/notes/").json()["results"] == kept
    assert personal_data(ann.user)["notes"] == kept
    ask(bo, "put", match, "note/", text="Bats")
    ask(bo, "delete", match, "note/")
    delete_account(ann.user)
    assert not Note.objects.exists()


def test_a_seat_is_nudged_once_a_day_and_only_on_its_turn(ann, bo, cy, ask, wait):
    match = start(ann, bo, cy, clock=CLOCK_PRESETS["slow"])
    assert ask(bo, "post", match, "nudge/", seat=0).status_code == 204
    for seat, code in [(0, "already_nudged"), (1, "not_waited_for"), (2, "no_rival")]:
        assert ask(cy, "post", match, "nudge/", seat=seat).json()["code"] == code
    wait(hours=25)
    assert ask(cy, "post", match, "nudge/", seat=0).status_code == 204
    assert (notices(ann, "nudged"), reread(match).match.version) == (2, match.version)


def test_a_rival_is_given_time_but_not_without_end(ann, bo, ask, wait):
    match = start(ann, bo, clock=CLOCK_PRESETS["days"])
    for _ in range(MOST_GIFTS):
        given = ask(bo, "post", match, "time/", seat=0).json()
    assert given["players"][0]["time_left"] == (3 + MOST_GIFTS) * DAY
    assert given["log"][-1]["text"] == "{1} gives {0} a day more."
    assert ask(bo, "post", match, "time/", seat=0).json()["code"] == "no_more_time"
    assert ask(bo, "post", match, "time/", seat=1).json()["code"] == "no_rival"
    assert ask(bo, "post", start(ann, bo), "time/", seat=0).json()["code"] == "no_clock"
