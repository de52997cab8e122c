import pytest
from django.test import Client

from engine.lessons import LEARNER
from games import all_games, get_game
from portal.learn.queries.goals import personal_best
from portal.learn.services import lessons
from portal.matches.models import Match
from portal.matches.services import leaving, moves
from portal.records.models import Record
from portal.solo.models import Best
from tests.portal.playing import play_out, record, reread, start

pytestmark = pytest.mark.django_db
ROSALIE = get_game("rosalie")


def learn(client, game="rosalie"):
    address = client.post(f"/games/{game}/learn/").url
    return Match.objects.get(public_id=address.split("/")[2])


def play(match, move):
    seat = reread(match).seats[LEARNER]
    moves.make_move(match.pk, seat.player, move, seat.step)


def lesson(client, match):
    return client.get(f"/tables/{match.public_id}/guidance/").json()["lesson"]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_a_visitor_follows_the_script_and_the_rival_does_too(client, work, game):
    match, made = learn(client, game.name), 0
    assert (match.rated, match.private) == (False, True)
    assert "learn/lesson.js" in client.get(match.get_absolute_url()).text
    for step in game.lesson.steps:
        for move in step.moves:
            play(match, move)
            made += 1
        work(sweep=False)
    assert lessons.moves_on_script(reread(match).match) == game.lesson.moves
    assert lesson(client, match)["made"] == made
    assert learn(client, game.name) != match


def test_it_is_resumed_where_it_was_left_and_follows_an_undo(client):
    match = learn(client, "pollinators")
    assert not reread(match).seats[LEARNER].undoable
    play(match, match.rules.lesson.moves[0][1])
    assert "Resume the guided game" in client.get("/games/pollinators/").text
    assert learn(client, "pollinators") == match
    assert lesson(client, match)["made"] == 1
    moves.undo(match.pk, match.maker, 1)
    assert lesson(client, match) | {"steps": None} == {"steps": None, "made": 0, "step": 2}


def test_a_move_of_ones_own_ends_the_guide_and_the_bot_plays_for_itself(client, work):
    match = learn(client, "pollinators")
    play(match, "end")
    work(sweep=False)
    assert reread(match).state.turn == 2
    assert lesson(client, match) is None
    assert learn(client, "pollinators") != match


def test_one_that_was_given_up_starts_afresh(client):
    match = learn(client)
    leaving.resign(match.pk, match.maker)
    assert lesson(client, match) is None
    assert learn(client) != match


def test_nobody_else_sees_it_and_an_ordinary_game_has_no_guide(client, ann):
    assert Client().get(f"/tables/{learn(client).public_id}/guidance/").status_code == 404
    assert client.post("/games/chess/learn/").status_code == 404
    client.force_login(ann.user)
    assert lesson(client, start(ann, "bot:easy")) is None


def test_played_to_the_end_it_counts_on_no_board_and_is_no_best(client, ann, work):
    client.force_login(ann.user)
    finished = play_out(learn(client), work)
    assert (finished.rated, finished.pool, Best.objects.count()) == (False, "", 0)
    later = finished.played_at.replace(year=9000)
    assert personal_best(ann, ROSALIE, finished.edition_id, later) is None


def test_play_solo_uses_the_first_game_set_up_until_a_real_game_is_finished(client, ann):
    def options(**fields):
        client.post("/tables/quick/", {"game": "rosalie", **fields})
        return Match.objects.latest("pk").options

    client.force_login(ann.user)
    guided = record(ann, game="rosalie", seed=ROSALIE.lesson.hex_seed)
    assert options() == {"first_game": True}
    assert options(rated="on") == options(bot="easy") == {}
    Record.objects.filter(pk=guided.pk).update(seed="0" * 32)
    assert options() == {}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_page_of_how_to_play_opens(client, game):
    advice = [f"advice/{character.id}/" for character in game.characters]
    for page in ["", "table/", "turn/", *advice]:
        assert "data-figure" in client.get(f"/games/{game.name}/{page}").text
    assert client.get(f"/games/{game.name}/advice/table/").status_code == 404
