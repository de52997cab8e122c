"""A new format needs one class, one template and one line of registration, and nothing else."""

import re
from copy import deepcopy
from io import StringIO
from pathlib import Path

import pytest
from django import forms
from django.core.management import call_command

from portal.competitions.algorithms.tables import Draw
from portal.competitions.formats import FORMATS
from portal.competitions.formats.settings import Range, Setting
from portal.competitions.formats.tournament import PairedByResults
from portal.competitions.models import Competition
from portal.competitions.queries import trophies
from portal.competitions.services import setup
from portal.core.exceptions import Conflict, Refusal
from tests.portal.competitions.playing import filled_in, in_play, names, order, play_to_the_end

TEMPLATE = """{% extends "competitions/formats/tournament.html" %}
{% block format_rule %}The top seed meets {{ competition.round_count }} rivals.{% endblock %}
{% block player_badge %}{% if row.entry == defender %}Defender{% endif %}{% endblock %}
"""


class Gauntlet(PairedByResults):
    """The top seed plays the lowest seeds, one in each round."""

    label = title = "Gauntlet"
    noun = "gauntlet"
    summary = "One against all."
    template = "gauntlet.html"
    settings = {
        "rivals": Setting(forms.IntegerField(initial=3), Range("The number of rivals", 1, 5)),
        **PairedByResults.settings,
    }

    def seat_counts(self):
        return [2]

    def round_count(self, entrants):
        return min(self.setting("rivals"), entrants - 1)

    def pair_next_round(self, last, batch):
        defender, *rivals = self.active_ids()
        played = last.number if last else 0
        if played < self.competition.round_count:
            self.store_round(Draw([[defender, rivals[-1 - played]]]))

    def overview_context(self, entry):
        return {"defender": self.competition.entries.seeded().first()}


@pytest.fixture
def gauntlet(monkeypatch, settings, tmp_path):
    monkeypatch.setitem(FORMATS, "gauntlet", f"{__name__}.Gauntlet")
    (tmp_path / "gauntlet.html").write_text(TEMPLATE)
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"] = [*templates[0]["DIRS"], tmp_path]
    settings.TEMPLATES = templates


def test_a_new_format_is_set_up_shown_and_played_to_its_end(gauntlet, organiser, club):
    new = f"{club.get_absolute_url()}competitions/new/"
    assert 'value="gauntlet">Set up a gauntlet' in organiser.get(new).text
    new += "?kind=gauntlet&game=pollinators"
    data = filled_in(organiser.get(new))
    assert data["rivals"] == 3
    data |= {"name": "Cup", "seats": 2, "pace": "table"}
    assert "rivals must be from 1 to 5" in organiser.post(new, data | {"rivals": 6}).text
    here = organiser.post(new, data | {"rivals": 2}).url

    organiser.post(f"{here}organise/roster/", {"roster": "g1\ng2\ng3\ng4"})
    assert "4 entrants play 2 rounds" in organiser.get(here).text
    organiser.post(f"{here}organise/start/")
    cup = Competition.objects.get()
    assert [names(game) for game in in_play(cup)] == [["g1", "g4"]]
    for tab in ("", "games/", "crosstable/", "log/", "organise/"):
        assert "Gauntlet ·" in organiser.get(here + tab).text, tab
    assert "The top seed meets 2 rivals." in organiser.get(f"{here}rules/").text
    assert organiser.get(here).text.count("Defender") == 1

    play_to_the_end(cup)
    assert [names(game) for game in cup.fixtures.all()] == [["g1", "g4"], ["g1", "g3"]]
    assert (cup.status, order(cup)[0], str(trophies.podium(cup)[0])) == ("finished", "g1", "g1")
    assert '1,"g1",2,2.0' in organiser.get(f"{here}standings.csv").text


def test_a_new_formats_own_setting_is_in_the_api(gauntlet, api, olive, club):
    def create(**settings):
        usual = {"club": club.slug, "name": "Cup", "game": "pollinators", "seats": 2}
        return api(olive).post("/api/v1/competitions/", usual | settings)

    assert create(kind="gauntlet", rivals="many").status_code == 400
    assert "no setting called rivals" in create(kind="swiss", rivals=2).text
    made = create(kind="gauntlet", rivals=2).json()
    assert (made["kind"], made["rivals"]) == ("gauntlet", 2)
    changed = api(olive).patch(f"/api/v1/competitions/{made['id']}/", {"rivals": 4})
    assert changed.json()["rivals"] == 4


def test_a_new_formats_limits_hold(gauntlet, make, olive):
    with pytest.raises(Refusal, match="seats must be from 2 to 2"):
        make("gauntlet", seats=3)
    cup = make("gauntlet", guests=3, seats=2)
    with pytest.raises(Conflict, match="settled: rivals"):
        setup.change_competition(cup, olive, rivals=1)


def test_a_new_format_needs_no_migration(gauntlet, db):
    output = StringIO()
    call_command("makemigrations", "competitions", check=True, dry_run=True, stdout=output)
    assert "No changes detected" in output.getvalue()


def test_only_the_formats_know_which_kinds_there_are():
    kinds = "|".join(FORMATS)
    asks = re.compile(rf"""\bis_({kinds}|tournament)\b|kind\W{{1,8}}["']({kinds})["']""")
    root = Path(__file__).parents[3]
    files = [*root.glob("portal/**/*.py"), *root.glob("templates/**/*.html")]
    outside = [path for path in files if not {"formats", "migrations"} & {*path.parts[-3:]}]
    assert len(outside) > 100
    assert [path.name for path in outside if asks.search(path.read_text())] == []
