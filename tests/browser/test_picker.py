"""From clicks to a move, on offers made up to cover each way of choosing."""

import pytest


def offer(name, *clicks, tray=""):
    return {"id": name, "clicks": clicks, "tray": tray}


OFFERS = [
    offer("pass"),
    offer("take", "tile:1"),
    offer("plant left", "card:a", "plot:left"),
    offer("plant right", "card:a", "plot:right"),
    offer("plant unseen", "card:a", "plot:unseen"),
    offer("discard", "card:a"),
    offer("sell", "card:b", tray="Sell"),
    offer("borrow", tray="Borrow"),
]


@pytest.fixture
def after(arrive):
    page = arrive().page
    page.goto("/about/")
    return lambda *clicks, tray="": page.evaluate(
        """async ([offers, clicks, tray]) => {
            const picker = new (await import("/static/table/picker.js")).Picker();
            picker.offer(offers);
            picker.reset(tray);
            const move = clicks.map((thing) => picker.click(thing)).at(-1);
            if (move) return move.id;
            return {
                lit: [...picker.marks()].filter(([, mark]) => mark === "lit").map(([it]) => it),
                buttons: picker.buttons((thing) => thing !== "plot:unseen").map(({ id }) => id),
            };
        }""",
        [OFFERS, clicks, tray],
    )


def test_clicks_lead_to_the_decision_at_hand(after):
    assert after() == {"lit": ["tile:1", "card:a"], "buttons": ["pass"]}
    assert after("tile:1") == "take"
    assert after("card:a")["buttons"] == ["plant unseen", "discard"]
    assert after("card:a", "plot:right") == "plant right"
    assert after("card:a", "card:a") == after()


def test_what_is_not_lit_never_moves_on_one_click(after):
    assert after("card:b") == {"lit": [], "buttons": ["sell"]}
    assert after("card:a", "tile:1") == {"lit": [], "buttons": ["take"]}
    assert after(tray="Sell") == {"lit": ["card:b"], "buttons": []}
    assert after("card:b", tray="Sell") == "sell"
