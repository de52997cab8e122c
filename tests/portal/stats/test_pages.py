import html
import re
from urllib.parse import urljoin

import pytest

from portal.accounts.models import Player
from portal.clubs.models import Club, Membership
from portal.core.charts import LineChart, Series
from portal.listings import tables
from portal.records.models import Record
from tests.portal.playing import play_out, start
from tests.portal.stats.histories import A, B, downloaded, game, seat

PAGES = [
    "/ratings/",
    "/characters/",
    "/characters/?game=pollinators",
    f"/characters/{A}/",
    "/players/",
    "/players/ann/",
    "/players/ann/versus/?rival=bo",
    "/records/",
    "/solo/",
    "/solo/last-ten/",
]


def links(client, address, holding):
    found = re.findall(r'href="([^"#]+)', client.get(address).text)
    return {urljoin(address, html.unescape(each)) for each in found if holding in each}


@pytest.mark.parametrize("address", PAGES)
def test_an_empty_page_says_what_will_appear(client, ann, bo, address):
    page = client.get(address + "?q=zed" * (address == "/players/"))
    assert page.status_code == 200
    assert 'class="empty"' in page.text


def test_every_table_downloads_and_sorts(season, client):
    for address in [*PAGES, season[0].get_absolute_url()]:
        downloads = links(client, address, "csv=")
        assert downloads or "pollinators" in address
        for download in downloads:
            rows = downloaded(client, download)
            sorts = links(client, address, f"{download.rpartition('csv=')[2]}.")
            assert rows
            assert sorts
            sort = max(sorts).rpartition("sort=")[2]
            assert sorted(downloaded(client, f"{download}&sort={sort}"), key=str) == sorted(
                rows, key=str
            )


def test_a_count_of_games_links_to_that_many(season, client):
    for address in (
        "/characters/",
        f"/characters/{A}/",
        "/players/ann/",
        "/players/bo/",
        "/ratings/",
    ):
        counts = re.findall(r'<a href="(/records/\?[^"]+)">(\d+)</a>', client.get(address).text)
        assert counts
        for link, count in counts:
            assert len(downloaded(client, f"{html.unescape(link)}&csv=games")) == int(count), link


def test_blanks_sort_last_either_way(season, client):
    def means(sort):
        return [
            row["Mean score"][:3]
            for row in downloaded(client, f"/characters/?csv=characters&sort={sort}")
        ]

    assert means("characters.mean_score")[:4] == ["90.", "143", "150", ""]
    assert means("-characters.mean_score")[:4] == ["150", "143", "90.", ""]


def test_long_tables_have_pages_and_a_download_has_them_all(season, client, monkeypatch):
    monkeypatch.setattr(tables, "PAGE_SIZE", 3)
    pages = [client.get(f"/records/?player=ann&page={n}").context["table"] for n in (1, 2)]
    assert [[row.seat.score for row in page.visible] for page in pages] == [[250, 100, 150], [200]]
    assert [bool(page.next_url) for page in pages] == [True, False]
    assert len(downloaded(client, "/records/?player=ann&page=2&csv=games")) == 4
    monkeypatch.setattr(tables, "CSV_ROWS", 3)
    assert "up to 3 rows" in client.get("/records/?player=ann&csv=games").text


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/ratings/?page=-1&sort=nonsense", 200),
        ("/ratings/?page=99999999999999999999999", 200),
        ("/ratings/?csv=nonsense", 400),
        ("/ratings/?club=nonsense", 404),
        ("/characters/?band=%25(x)s", 400),
        ("/characters/nonsense/", 404),
        ("/players/nonsense/", 404),
        ("/records/nonsense/", 404),
        ("/solo/?game=pollinators", 400),
        ("/solo/daily/?date=0001-01-01", 200),
        ("/solo/daily/?date=soon", 400),
    ],
)
def test_odd_addresses(db, client, address, status):
    assert client.get(address).status_code == status


def test_names_stay_text(ann, client, work):
    club = Club.objects.create(slug="shed", name="<i>Shed")
    guest = Player.objects.create_unregistered(Player.Kind.GUEST, "=<i>Bo")
    Membership.objects.create(club=club, player=guest)
    record = game(seat(guest, 1, 9, A), seat(ann, 2, 5, B), club=club)
    work()
    theirs = guest.get_absolute_url()
    for address in (
        "/ratings/?club=shed",
        "/players/",
        "/players/ann/",
        "/records/",
        theirs,
        f"{theirs}versus/?rival=ann",
        record.get_absolute_url(),
    ):
        page = client.get(address).text
        assert "=&lt;i&gt;Bo" in page
        assert "<i>Bo" not in page
        assert "<i>Shed" not in page
    assert downloaded(client, "/ratings/?club=shed&csv=ratings")[0]["Player"] == "'=<i>Bo"


def test_with_only_bots_figures_the_page_says_whose_they_are(person, client, work):
    game(seat(Player.objects.bot("easy"), 1, 9, A), seat(person("program", is_bot=True), 2, 5, B))
    work()
    assert "these are bots' figures" in client.get("/characters/").text
    assert "No games to count" in client.get("/characters/?bots=false").text


def test_the_record_of_a_game_played_here(ann, bo, client, work):
    match = start(ann, "bot:easy", rated=True)
    record = play_out(match, work)
    address = record.get_absolute_url()
    page = client.get(address).text
    assert "The seed matches" in page
    assert match.seed_hash in page
    assert f"{address}replay/" in page
    assert f"/api/v1{address}export/" in page
    result = {row["Player"]: row for row in downloaded(client, f"{address}?csv=result")}["ann"]
    assert float(result["New rating"]) == ann.ratings.get().value
    assert sum(int(row["ann"]) for row in downloaded(client, f"{address}?csv=categories")) == int(
        result["Score"]
    )
    assert downloaded(client, f"{address}?csv=rounds")[-1]["ann"] == result["Score"]
    Record.objects.update(seed="f" * 32)
    assert "The seed does not match" in client.get(address).text


def test_a_private_record_is_for_its_players_and_says_when_ratings_are_to_come(
    ann, bo, client, work
):
    address = game(seat(ann, 1, None), seat(bo, 1, None), private=True).get_absolute_url()
    assert client.get(address).status_code == 404
    client.force_login(bo.user)
    assert "ann and bo share the win" in client.get(address).text
    assert "being worked out" in client.get(address).text
    work()
    assert "being worked out" not in client.get(address).text


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        ([1500, 1500], [1500, 1501]),
        ([-12, 70], [-20, 0, 20, 40, 60, 80]),
        ([1480, 1626], [1450, 1500, 1550, 1600, 1650]),
    ],
)
def test_a_charts_scale_is_round_and_holds_the_data(values, scale):
    assert LineChart("", ["a", "b"], [Series("", values)]).scale() == scale
