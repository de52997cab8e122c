import json
from dataclasses import replace

import pytest

from bots.arena import JournalError, Outcome, Series, as_text, play_series, report
from engine import Result, SetupError
from engine.intervals import wilson
from games import get_game

GAME = get_game("pollinators")
SERIES = Series("pollinators", ("random", "easy"), 1, GAME.edition)


def outcome(number, scores, places, traits=((), ())):
    breakdown = tuple(
        dict.fromkeys((each.id for each in GAME.categories), 0) | {"flowers": score}
        for score in scores
    )
    result = Result(scores, places, breakdown, (None, None), traits, (0, 1), ((), ()))
    return Outcome(number, result, {"plant": 3}, {"plant poppy": number})


def test_a_report_follows_each_bot_round_the_seats_and_splits_shared_wins():
    outcomes = [
        outcome(0, (10, 30), (2, 1), (("bee",), ("bee",))),
        outcome(1, (50, 20), (1, 2)),
        outcome(2, (40, 40), (1, 1)),
    ]
    figures = report(SERIES, outcomes)
    bots = [(bot["name"], bot["win_share"], bot["median_score"]) for bot in figures["bots"]]
    assert bots == [("random", 0.5 / 3, 20), ("easy", 2.5 / 3, 40)]
    assert figures["bots"][1]["win_share_interval"] == list(wilson(2.5, 3))
    assert [position["win_share"] for position in figures["positions"]] == [0.5, 0.5]
    bee = figures["traits"][0]
    assert (bee["name"], bee["games"], bee["win_share"], bee["game_share"]) == (
        "bee",
        2,
        0.5,
        1 / 3,
    )
    flowers = figures["categories"][0]
    assert (flowers["lowest"], flowers["highest"], flowers["winners_mean"]) == (10, 50, 40)
    assert (figures["bots"][0]["mean_score"], flowers["winners_share"]) == (70 / 3, 1)
    assert figures["moves"] == [{"name": "plant", "uses": 9, "per_game": 3, "game_share": 1}]
    assert json.loads(json.dumps(figures)) == figures
    assert "easy        3      83.3%" in as_text(figures)


def test_duplicate_deals_are_played_from_every_seat(monkeypatch):
    seeds, deal = [], GAME.deal
    monkeypatch.setattr(GAME, "deal", lambda *terms: seeds.append(terms[1]) or deal(*terms))
    series = replace(SERIES, bots=("easy", "random", "random"), duplicate=True)
    list(play_series(series, 6))
    assert seeds == [seeds[0]] * 3 + [seeds[3]] * 3
    assert seeds[0] != seeds[3]
    assert [series.seat_of(0, number) for number in range(3)] == [0, 1, 2]


def test_only_the_first_bot_is_barred():
    series = replace(SERIES, bots=("easy", "easy"), barred=("attract", "steal"))
    points = [
        [o.result.breakdown[series.seat_of(bot, o.number)]["pollinators"] for bot in (0, 1)]
        for o in play_series(series, 6)
    ]
    barred, free = map(sum, zip(*points, strict=True))
    assert barred == 0 < free


def test_a_subject_that_was_offered_and_never_taken_is_listed():
    series = replace(SERIES, bots=("easy", "easy"))
    played = series.play(0)
    uses = {row["name"]: row["uses"] for row in report(series, [played])["subjects"]}
    assert set(played.subjects) < set(played.offered) == set(uses)
    assert {name for name in uses if uses[name]} == set(played.subjects)


def test_easy_beats_random():
    assert report(SERIES, play_series(SERIES, 20))["bots"][1]["win_share_interval"][0] > 0.5


def test_the_seed_decides_the_games_however_many_processes_play():
    alone = list(play_series(SERIES, 4))
    assert list(play_series(SERIES, 4, jobs=2)) == alone
    assert list(play_series(replace(SERIES, seed=2), 4)) != alone


def test_a_series_resumes_after_a_line_cut_short(tmp_path, monkeypatch):
    journal, whole = tmp_path / "games.jsonl", list(play_series(SERIES, 5))
    list(play_series(SERIES, 3, journal_file=journal))
    journal.write_bytes(journal.read_bytes()[:-20])
    played = []
    monkeypatch.setattr(Series, "play", lambda _, number: played.append(number) or whole[number])
    for _ in range(2):
        assert list(play_series(SERIES, 5, journal_file=journal)) == whole
    assert list(play_series(SERIES, 2, journal_file=journal)) == whole[:2]
    assert played == [2, 3, 4]


@pytest.mark.parametrize(
    "other", [{"seed": 2}, {"bots": ("easy", "easy")}, {"duplicate": True}, {"barred": ("plant",)}]
)
def test_another_series_journal_is_refused_and_left_alone(tmp_path, other):
    journal = tmp_path / "games.jsonl"
    list(play_series(SERIES, 1, journal_file=journal))
    text = journal.read_bytes()
    with pytest.raises(JournalError, match="does not hold games with these"):
        list(play_series(replace(SERIES, **other), 1, journal_file=journal))
    assert journal.read_bytes() == text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"bots": ("easy", "expert")}, "no bot called 'expert'"),
        ({"bots": ("easy",)}, "2 to 4 players"),
        ({"options": ("fast",)}, "no option 'fast'"),
        ({"barred": ("plant popy",)}, "begins with 'plant popy'. Did you mean 'plant poppy'"),
        ({"seed": -1}, "A seed is"),
    ],
)
def test_a_series_that_cannot_be_played_is_refused(change, reason):
    with pytest.raises(SetupError, match=reason):
        replace(SERIES, **change)
