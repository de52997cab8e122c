import pytest

from bots import par
from games import get_game
from portal.learn.models import ParSeries
from portal.records.editions import store_edition
from tests.portal.playing import record, start

pytestmark = pytest.mark.django_db
ROSALIE = get_game("rosalie")


def scored(player, score, day, **fields):
    made = record(player, game="rosalie", day=day, **fields)
    made.placings.update(score=score)
    return made


def goals(client, match):
    return client.get(f"/tables/{match.public_id}/guidance/").json()["goals"]


@pytest.fixture
def uploaded(client, ann, monkeypatch):
    """Ann's solo game on an edition that was not shipped."""
    monkeypatch.setattr(par, "GAMES", 2)
    monkeypatch.setattr(par, "LEVELS", ("random",))
    text = ROSALIE.edition.text.replace('name = "first-edition"', 'name = "ours"')
    client.force_login(ann.user)
    return start(
        ann, game="rosalie", edition=store_edition(ROSALIE, ROSALIE.read_edition(text), rated=False)
    )


def test_a_shipped_edition_needs_no_games_and_only_a_solo_seat_has_goals(client, ann, bo):
    first = store_edition(ROSALIE, ROSALIE.edition, rated=True)
    match = start(ann, game="rosalie", edition=first)
    assert goals(client, match) is None
    client.force_login(ann.user)
    assert goals(client, match)["par"] == par.shipped("rosalie")[first.id]
    assert goals(client, start(ann, bo, game="rosalie")) is None
    assert not ParSeries.objects.exists()


def test_an_uploaded_edition_gets_its_par_in_the_background(client, uploaded, work):
    assert goals(client, uploaded)["par"] is None
    work()
    assert [len(rounds) for rounds in goals(client, uploaded)["par"].values()] == [7, 7, 7]
    work()
    assert len(ParSeries.objects.get().courses) == 2


def test_an_edition_that_breaks_the_bots_is_not_tried_for_ever(client, uploaded, work, monkeypatch):
    monkeypatch.setattr(par, "play_course", lambda *args: 1 / 0)
    goals(client, uploaded)
    work()
    assert ParSeries.objects.get().failed
    assert goals(client, uploaded)["par"] is None


def test_a_best_is_told_only_to_its_owner_and_skips_void_games_and_second_tries(client, ann):
    scored(ann, 60, day=0, private=True)
    scored(ann, 190, day=1, voided=True)
    scored(ann, 180, day=1, private=True, retried=True)
    better, worse = scored(ann, 120, day=2), scored(ann, -4, day=3)
    page = client.get(better.get_absolute_url()).text
    assert "best before" not in page
    assert "Reached:</span> Under-Gardener" in page
    assert "Reached:</span> Rose Grower" not in page
    client.force_login(ann.user)
    page = client.get(f"{better.get_absolute_url()}standing/").text
    assert "A personal best! Your best before this game was 60." in page
    assert "Your best before this game was 120." in client.get(worse.get_absolute_url()).text


def test_our_own_steps_end_where_the_printed_ranks_begin(client, ann):
    assert "steps on the way" in client.get(scored(ann, 199, day=0).get_absolute_url()).text
    assert "steps on the way" not in client.get(scored(ann, 200, day=0).get_absolute_url()).text
