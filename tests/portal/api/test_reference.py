import io

from django.core.management import call_command

from games import get_game
from portal.matches.services import chat
from tests.portal.playing import record, start, step


def test_the_schema_is_valid_and_leaves_nothing_to_guess():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=(out := io.StringIO()))
    assert "/api/v1/matches/{id}/moves/" in out.getvalue()


def test_every_list_has_paging_and_a_filter(api):
    lists = 0
    for path, methods in api().get("/api/v1/schema/").json()["paths"].items():
        read = methods.get("get", {"responses": {}})
        for content in read["responses"].get("200", {}).get("content", {}).values():
            assert content["schema"].get("type") != "array", path
            if "/Paginated" in content["schema"].get("$ref", ""):
                lists += 1
                names = {each["name"] for each in read["parameters"] if each["in"] == "query"}
                assert names > {"limit", "offset"}, path
    assert lists > 5


def test_a_game_names_its_edition_and_the_edition_its_cards(api):
    [game] = api().get("/api/v1/games/?seats=1").json()["results"]
    rules = get_game(game["name"])
    assert (game["name"], "bot:easy" in game["bots"]) == ("rosalie", True)
    listed = api().get("/api/v1/editions/?game=rosalie").json()["results"]
    assert [each["name"] for each in listed] == list(rules.editions)
    assert listed[-1]["id"] == game["edition"]
    edition = api().get(f"/api/v1/editions/{game['edition']}/").json()
    assert edition["catalogue"].keys() == rules.catalogue(rules.edition).keys()


def test_a_tables_log_and_chat_and_ones_mutes_can_be_filtered(api, ann, bo, cy):
    match = start(ann, bo)
    for player in (ann, bo):
        step(match)
        chat.say(match, player, "Hello")
    chat.mute(ann, cy.name)

    def listed(route):
        return api(ann).get(f"/api/v1/{route}").json()["results"]

    table = f"matches/{match.public_id}"
    log = listed(f"{table}/log/")
    later = [line for line in log if line["number"] > log[0]["number"]]
    assert listed(f"{table}/log/?after={log[0]['number']}") == later != []
    assert [line["author"] for line in listed(f"{table}/chat/?author=bo")] == ["bo"]
    assert (listed("mutes/?player=cy"), listed("mutes/?player=bo")) == ([{"player": "cy"}], [])


def test_two_players_meetings_can_be_filtered_by_game(api, ann, bo, work):
    record(ann, bo, game="rosalie")
    record(ann, bo, game="pollinators")
    work()
    rows = api().get("/api/v1/players/ann/versus/bo/?game=rosalie").json()["results"]
    assert [(row["game"], row["ahead"]) for row in rows] == [("rosalie", 1)]
