import json

import pytest
from django.core.management import CommandError, call_command

from games import get_game


def simulate(*extra, game="pollinators", bots="easy,random"):
    call_command("simulate", game, "--bots", bots, "--games", "4", "--jobs", "1", *map(str, extra))


def test_json_lists_the_bots_in_the_order_given(capsys):
    simulate("--json", bots="random, easy,random")
    bots = json.loads(capsys.readouterr().out)["bots"]
    assert [bot["name"] for bot in bots] == ["random", "easy", "random"]
    assert sum(bot["win_share"] for bot in bots) == pytest.approx(1)
    assert bots[1]["median_score"] > bots[0]["median_score"]


def test_a_solo_series_reports_characters_and_ranks(capsys):
    simulate(game="rosalie", bots="random")
    printed = capsys.readouterr().out
    assert "Character" in printed
    assert get_game("rosalie").solo_ranks[0].title in printed


def test_an_edition_file_is_played_and_its_series_resumed(capsys, tmp_path):
    edition, journal = tmp_path / "club.toml", tmp_path / "games.jsonl"
    edition.write_text(get_game("pollinators").edition.text.replace('"first"', '"club"'))
    for games in (2, 3):
        simulate("--edition", edition, "--resume", journal, "--games", games)
        assert f"{games} games of pollinators, edition club-" in capsys.readouterr().out
    assert len(journal.read_text().splitlines()) == 1 + 3


def test_the_heading_names_the_edition_duplicate_deals_and_bars(capsys):
    simulate("--edition", "first", "--duplicate", "--bar", "Plant  Poppy")
    first, second, *_ = capsys.readouterr().out.splitlines()
    assert first.endswith("edition first-4048739b21, seed 1, each deal played from every seat")
    assert second == "The first bot is barred from: plant poppy"


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        (["--games", 0], "at least 1"),
        (["--jobs", 0], "at least 1"),
        (["--bots", "easy,expert"], "no bot called 'expert'"),
        (["--edition", "missing.toml"], "No such file"),
        (["--edition", "picture"], "not valid TOML|not text|cannot be read"),
        (["--edition", "rosalie"], "This is an edition of Rosalie, not Pollinators"),
        (["--duplicate", "--games", 3], "a multiple of 2"),
        (["--bar", "sell"], "begins with 'sell'"),
        (["--edition", "notes"], "not valid TOML"),
        (["--resume", "notes"], "does not hold games"),
    ],
)
def test_bad_input_gets_a_plain_message(extra, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "picture").write_bytes(b"\xff\xd8")
    (tmp_path / "rosalie").write_text(get_game("rosalie").edition.text)
    (tmp_path / "notes").write_text("Some notes.")
    with pytest.raises(CommandError, match=reason):
        simulate(*extra)
