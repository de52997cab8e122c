from datetime import timedelta

import pytest
from django.utils import timezone

from bots import analysis
from portal.matches.services import moves
from tests.portal.playing import reread, start, step
from tests.portal.review.reviewing import finish, plain_move


def ask(client, match, question, **query):
    return client.get(f"/api/v1/matches/{match.public_id}/{question}/", query)


@pytest.mark.parametrize("table", [("pollinators", "bot:easy"), ("rosalie",)])
def test_a_hint_is_a_legal_move_with_a_reason_and_marks_the_game(api, ann, browser_of, table):
    match = start(ann, *table[1:], game=table[0])
    assert "review/coach.js" in browser_of(ann).get(match.get_absolute_url()).text
    assert not reread(match).match.coached

    hint = ask(api(ann), match, "hint").json()

    assert hint["reason"]
    assert reread(match).match.version == match.version
    moves.make_move(match.pk, ann, hint["move"], 0)
    played = finish(match)
    assert api().get(f"/api/v1/records/{played.public_id}/").json()["coached"]
    assert "Coached" in browser_of(ann).get(played.get_absolute_url()).text
    assert ask(api(ann), match, "hint").status_code == 409


@pytest.mark.parametrize("kind", ["rated", "daily", "competition", "with a person", "spectator"])
def test_there_is_no_help_where_it_would_be_unfair(api, ann, bo, browser_of, kind):
    terms = {
        "rated": {"rated": True},
        "daily": {"hidden_until": timezone.now() - timedelta(hours=1)},
        "competition": {"arranged": True},
    }
    match = start(ann, bo if kind == "with a person" else "bot:easy", **terms.get(kind, {}))
    asker = bo if kind == "spectator" else ann

    for question in ("hint", "warning", "danger"):
        assert ask(api(asker), match, question, move="end").status_code == 403
    assert "review/coach.js" not in browser_of(asker).get(match.get_absolute_url()).text
    assert not reread(match).match.coached


def test_there_is_no_hint_in_a_rivals_turn(api, ann):
    match = start(ann, "bot:easy")
    while reread(match).seats[0].waited:
        step(match, 0)
    assert ask(api(ann), match, "hint").json()["code"] == "not_your_turn"


def test_a_warning_weighs_every_move_that_can_still_be_undone(api, ann, monkeypatch):
    asked = []

    def warning(game, state, seat, made):
        asked.append((state.view(seat), made))
        return analysis.Caution(12.0, "{0} can do better.", ("x",))

    monkeypatch.setattr(analysis, "warning", warning)
    match = start(ann, game="rosalie")
    while not (table := reread(match)).can_undo(table.seats[0]):
        view, first = table.state.view(0), plain_move(table.state, 0)
        moves.make_move(match.pk, ann, first, table.seats[0].step)
    second = plain_move(table.state, 0)

    answer = ask(api(ann), match, "warning", move=second).json()

    assert answer == {"warning": {"loss": 12, "reason": "ann can do better.", "best": ["x"]}}
    assert asked == [(view, [first, second])]
    assert reread(match).seats[0].step == table.seats[0].step
    assert reread(match).match.coached
    assert ask(api(ann), match, "warning", move="fly").json()["code"] == "illegal_move"


def test_with_nothing_at_risk_there_is_no_danger(api, ann):
    assert ask(api(ann), start(ann, game="rosalie"), "danger").json() == {"danger": None}
