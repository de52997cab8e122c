import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games import all_games, get_game
from portal.editions import validation
from portal.records.editions import choose_edition, load_edition, offered_editions
from portal.records.models import Edition
from tests.portal.playing import play_out, reread, start, step

URL = "/staff/editions/"
GAME = get_game("pollinators")


def changed(text):
    text = text.replace(f'name = "{GAME.edition.name}"', 'name = "boxed"', 1)
    return re.sub(r"(\[pollinators.bee\]\npoints = )\d+", r"\g<1>19", text)


@pytest.fixture
def send(client, person):
    client.force_login(person("root", is_staff=True).user)

    def post(text, **fields):
        file = SimpleUploadedFile("boxed.toml", text.encode("utf-8-sig"))
        return client.post(URL, {"game": GAME.name, "file": file, **fields}, follow=True)

    return post


def test_a_changed_edition_is_played_out_and_older_games_go_on(client, send, api, ann, work):
    older = start(ann, "bot:easy", rated=True)
    step(older)
    text = changed(client.get(f"{URL}{GAME.edition.id}.toml").text)
    assert "has not been added" in send(text).text
    assert offered_editions(GAME).count() == len(GAME.editions)
    assert "can now choose “boxed”" in send(text, add="").text
    boxed = choose_edition(GAME, "boxed")
    assert "boxed" in client.get("/tables/new/?game=pollinators").text
    newer = start(ann, "bot:easy", rated=True, edition=boxed)
    records = [play_out(match, work) for match in (newer, older)]
    assert [(r.edition_id, r.pool) for r in records] == [
        (boxed.id, ""),
        (GAME.newest_edition.id, "practice"),
    ]
    assert "points = 19" in api().get(f"/api/v1/editions/{boxed.id}/").json()["text"]


def test_staff_mark_an_edition_as_rated_or_withdraw_it(client, send, ann, bo):
    send(changed(GAME.edition.text), add="")
    boxed = choose_edition(GAME, "boxed")
    match = start(ann, bo, edition=boxed)
    client.post(f"{URL}{boxed.id}/", {"rated": "on"})
    step(match)
    assert reread(match).match.edition.rated
    assert [edition.name for edition in offered_editions(GAME)] == list(GAME.editions)
    assert client.post(f"{URL}{GAME.newest_edition.id}/").status_code == 409


def test_an_edition_needs_a_name_of_its_own(send):
    same_name = changed(GAME.edition.text).replace("boxed", GAME.edition.name)
    assert "Change the name" in send(same_name, add="").text
    assert offered_editions(GAME).count() == len(GAME.editions)


def test_each_fault_has_its_file_key_and_cause(send):
    text = changed(GAME.edition.text).replace("points = 19", 'points = "x"\npoint = 1')
    page = send(re.sub(r'colour = "\w+"', 'colour = "teal"', text, count=1), add="")
    keys = [fault.split(": ")[:2] for fault in page.context["verdict"].faults]
    for key in ("flowers.0.colour", "pollinators.bee.point", "pollinators.bee.points"):
        assert ["boxed.toml", key] in keys
    assert "must be one of" in page.text


def test_an_edition_survives_being_pasted_and_saved_on_windows():
    text = f"```toml\n{GAME.edition.text}```".replace(" = ", "\xa0= ").replace("\n", "\r\n")
    verdict = validation.check_edition(GAME, "pasted.toml", text.encode("utf-16"), games=1)
    assert verdict.edition.id == GAME.edition.id


def test_a_game_that_does_not_end_is_a_fault(monkeypatch):
    monkeypatch.setattr(validation, "LONGEST_GAME", 5)
    verdict = validation.check_edition(GAME, "long.toml", GAME.edition.text.encode())
    assert verdict.edition is None
    assert "had not ended after 5 moves" in verdict.faults[0]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_an_edition_goes_out_and_in_from_a_shell(db, tmp_path, game):
    call_command("export_edition", game.name, stdout=(out := io.StringIO()))
    path = tmp_path / "ours.toml"
    path.write_text(
        out.getvalue().replace(f'name = "{game.newest_edition.name}"', 'name = "ours"', 1), "utf-8"
    )
    call_command("check_edition", str(path), "--game", game.name, "--games=4", "--add", stdout=out)
    assert not choose_edition(game, "ours").rated
    path.write_text("name = ")
    with pytest.raises(CommandError, match=r"ours\.toml: not valid TOML"):
        call_command("check_edition", str(path), "--game", game.name)


def test_only_staff_manage_editions(client, ann):
    client.force_login(ann.user)
    assert client.get(URL).status_code == 403
    assert client.post(URL).status_code == 403
    assert client.post(f"{URL}{GAME.edition.id}/").status_code == 403


def test_an_edition_of_the_other_game_is_named_as_such(send):
    page = send(get_game("rosalie").edition.text).text
    assert "boxed.toml: This is an edition of Rosalie, not Pollinators." in page
    assert page.count("boxed.toml:") == 1


def test_a_stored_edition_loads_under_its_id_though_it_would_fail_todays_check(db):
    text = changed(GAME.edition.text).replace("count = 3", "count = 4", 1)
    Edition.objects.create(id="boxed-0123456789", game=GAME.name, name="boxed", text=text)
    assert load_edition("boxed-0123456789").id == "boxed-0123456789"


def test_an_upgraded_site_gains_the_shipped_editions_and_their_corrected_marks(db):
    first = GAME.edition
    stale = first.text.replace('"inferred"', '"printed"')
    Edition.objects.create(id=first.id, game=GAME.name, name=first.name, text=stale, rated=True)
    assert choose_edition(GAME, None).id == GAME.newest_edition.id
    assert [(e.id, e.text, e.rated) for e in offered_editions(GAME)] == [
        (edition.id, edition.text, True) for edition in GAME.editions.values()
    ]


def test_the_rules_page_quotes_the_chosen_edition(client, send):
    send(changed(GAME.edition.text), add="")
    boxed = choose_edition(GAME, "boxed")
    assert ">19</td>" not in client.get("/games/pollinators/").text
    assert ">19</td>" in client.get(f"/games/pollinators/?edition={boxed.id}").text
