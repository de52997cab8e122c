from engine import OrderStep
from games.rosalie.orders import FOLLOWERS
from portal.matches.payloads import MatchPayload
from portal.matches.services.moves import make_move, set_order, undo
from tests.portal.matches.test_moves import at_the_first_row_pick
from tests.portal.playing import reread, start, step


def test_an_undo_keeps_the_orders_that_still_fit_and_names_those_it_withdraws(ann, bo, monkeypatch):
    match = at_the_first_row_pick(ann, bo)
    step(match, 0)
    table = step(match, 1)
    (seat,) = table.to_act()
    table = make_move(match.pk, seat.player, "research 1", seat.step)
    orders = {
        order["id"].split()[0]: order for order in MatchPayload(table).for_seat(seat)["orders"]
    }
    for order in orders.values():
        set_order(match.pk, seat.player, order["id"], True)
    # As if the undone move had moved a buyer.
    monkeypatch.setitem(FOLLOWERS, "pass", lambda *_: OrderStep(over=True, notice="It moved."))
    table = undo(match.pk, seat.player, seat.step + 1)
    kept = [orders[kind]["id"] for kind in ("row", "care", "contracts", "income")]
    assert table.seats[seat.number].orders == kept
    told = MatchPayload(table).for_player(seat.player)["log"][-1]["text"]
    assert told == "Your undo withdrew “Pass at this Flower Show”."
    assert "withdrew" not in str(MatchPayload(table).for_player(None)["log"])


def test_an_undo_withdraws_an_order_that_would_act_at_once(ann):
    match = start(ann, game="rosalie", options={})
    while "as suggested" not in str(MatchPayload(reread(match)).for_player(ann)["moves"]):
        step(match)
    table = make_move(match.pk, ann, "plan-suggested", reread(match).seats[0].step)
    match.seats.update(orders=["care 1", "income 1"])
    table = undo(match.pk, ann, table.seats[0].step)
    assert table.seats[0].orders == ["income 1"]
    payload = MatchPayload(table).for_player(ann)
    assert payload["view"]["phase"] == "care"
    assert payload["log"][-1]["text"].startswith("Your undo withdrew")
