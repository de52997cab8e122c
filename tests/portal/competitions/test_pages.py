import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.competitions.formats import FORMATS
from portal.competitions.models import Competition
from portal.competitions.services import moderation
from portal.competitions.services.challenges import challenge
from portal.competitions.views.actions import COMPETITION_ACTIONS, FIXTURE_ACTIONS
from tests.portal.competitions import duplicates
from tests.portal.competitions.playing import (
    filled_in,
    in_play,
    play_round,
    play_to_the_end,
    player,
    points,
    rule,
)

TABS = [
    "",
    "games/",
    "print/",
    "crosstable/",
    "bracket/",
    "rules/",
    "log/",
    "organise/",
    "standings.csv",
]
SHOWN_ON = {"": ">g1", "games/": ">g1", "crosstable/": ">g1", "print/": ">g1", "log/": "Set it up"}
MARKUP = "<script>alert(1)</script>"
PAIRED = [kind for kind in FORMATS if kind != "duplicate"]


@pytest.mark.parametrize("kind", FORMATS)
def test_each_kind_is_set_up_with_only_a_name_and_saved_again_unchanged(organiser, club, kind):
    address = f"{club.get_absolute_url()}competitions/new/?kind={kind}&game=rosalie"
    data = filled_in(organiser.get(address)) | {"name": "Cup"}
    made = organiser.post(address, data)
    assert made.status_code == 302, made.context["form"].errors
    outline = organiser.post(address.replace("new", "outline"), data).text
    assert re.search("at most|up to|takes 42 days", outline)

    settings = f"{made.url}organise/settings/"
    assert organiser.post(settings, filled_in(organiser.get(settings))).status_code == 302
    assert not Competition.objects.get().log.filter(kind="competitions.log.changed").exists()


def test_a_refused_setting_keeps_what_was_typed(organiser, club):
    address = f"{club.get_absolute_url()}competitions/new/?kind=league&game=rosalie"
    page = organiser.post(
        address, filled_in(organiser.get(address)) | {"name": "Kept", "promoted": 5}
    )
    assert "5 would go up" in page.text
    assert 'value="Kept"' in page.text


def test_a_start_is_typed_and_shown_in_each_persons_own_zone(organiser, client, club, olive, clock):
    olive.user.time_zone = "Europe/London"
    olive.user.save()
    organiser.force_login(olive.user)
    address = f"{club.get_absolute_url()}competitions/new/?kind=swiss&game=rosalie"
    data = filled_in(organiser.get(address)) | {"name": "Cup"}
    assert "go forward" in organiser.post(address, data | {"starts_at": "2027-03-28T01:30"}).text
    organiser.post(address, data | {"starts_at": "2027-10-31T01:30"})
    assert Competition.objects.get().starts_at == datetime(2027, 10, 31, 0, 30, tzinfo=UTC)
    Competition.objects.all().delete()

    page = organiser.post(address, data | {"starts_at": "2027-07-01T19:00"}, follow=True)
    assert Competition.objects.get().starts_at == datetime(2027, 7, 1, 18, tzinfo=UTC)
    assert "Thu 1 Jul 2027, 19:00 BST" in page.text
    client.logout()
    for zone, shown in (("Asia/Tokyo", "Fri 2 Jul 2027, 03:00 JST"), ("../nowhere", "18:00 UTC")):
        client.cookies["zone"] = zone
        assert shown in client.get(page.request["PATH_INFO"]).text


@pytest.mark.parametrize("kind", PAIRED)
def test_every_page_opens_at_every_stage_and_text_stays_text(make, organiser, olive, club, kind):
    cup = make(kind, 1, guests=4, seats=2, name=MARKUP, description=MARKUP, start=False)
    here = cup.get_absolute_url()
    organiser.post(f"{here}organise/roster/", {"roster": f"olive\n{MARKUP}"})

    def open_all():
        paths = [club.get_absolute_url(), *(here + tab for tab in TABS)]
        if fixture := cup.fixtures.first():
            there = fixture.get_absolute_url()
            paths += [there, *(f"{there}organise/{name}/" for name in FIXTURE_ACTIONS)]
        for path in paths:
            page = organiser.get(path)
            assert page.status_code == 200, path
            assert path.endswith(".csv") or MARKUP not in page.text, path

    open_all()
    for name in COMPETITION_ACTIONS:
        assert organiser.get(f"{here}organise/{name}/").status_code == 200, name
    if kind == "ladder":
        organiser.post(f"{here}challenge/", {"defender": player("g4").handle})
    else:
        organiser.post(f"{here}organise/start/")
    assert in_play(cup)
    open_all()
    play_to_the_end(cup)
    open_all()


def test_a_result_is_entered_and_confirmed_on_the_fixtures_page(make, client):
    cup = make("swiss", 2, seats=2, over_the_table=True)
    there = in_play(cup)[0].get_absolute_url()
    client.force_login(player("p1").user)
    assert "score, or nobody" in client.post(there, {"score_0": 12}).text
    client.post(there, {"score_0": 12, "score_1": 30})
    client.force_login(player("p2").user)
    assert "Confirm the result" in client.get(there).text
    client.post(f"{there}confirm/", {"revision": 1})
    assert points(cup) == {"p1": 0, "p2": 1}


def test_a_live_page_is_sent_again_only_when_it_has_changed(make, client):
    cup = make("swiss", guests=4)
    asking = f"{cup.get_absolute_url()}?seen={cup.version}"
    assert client.get(asking).status_code == 204
    play_round(cup)
    assert "10" in client.get(asking).text


def test_an_open_game_that_is_paired_again_reloads_once(make, client, olive):
    cup = make("swiss", guests=4)
    there = in_play(cup)[0].get_absolute_url()
    moderation.redraw(cup, olive)
    assert client.get(f"{there}?seen=1").headers["HX-Refresh"] == "true"
    assert client.get(there).status_code == 404


def test_a_late_guest_is_added_by_name(make, organiser):
    cup = make("swiss", guests=4)
    adding = f"{cup.get_absolute_url()}organise/add/"
    assert "or name a new guest" in organiser.post(adding, {}).text
    assert "Added Tom as a late" in organiser.post(adding, {"guest": "Tom"}, follow=True).text


def test_an_organiser_answers_for_players_at_a_rollover(make, organiser):
    first = make("league", 3, seats=2, over_the_table=True)
    play_to_the_end(first)
    here = first.next_season().get_absolute_url()
    assert organiser.get(here).text.count(">Stays<") == 3
    organiser.post(f"{here}organise/add/", {"player": "p1"})
    organiser.post(f"{here}organise/withdraw/", {"player": "p2"})
    assert "not having reconfirmed: p3." in organiser.get(f"{here}organise/start/").text


def test_the_home_page_a_table_and_its_record_lead_to_the_competition(make, client):
    cup = make("swiss", 2, seats=2)
    client.force_login(player("p1").user)
    [game] = in_play(cup)
    play_round(cup)
    make("ladder", 1)
    assert "Your competitions" in client.get("/").text
    assert cup.get_absolute_url() in client.get(game.match.get_absolute_url()).text
    assert game.get_absolute_url() in client.get(cup.fixtures.get().record.get_absolute_url()).text


def test_a_knockouts_standings_say_how_far_each_came(make, client):
    cup = make("knockout", guests=8, advance=2)
    for reached in (["Still in"] * 4, ["Winner"] + ["Final"] * 3):
        play_round(cup)
        page = client.get(cup.get_absolute_url()).text
        assert re.findall('<td class="nowrap">(.*?)</td>', page) == reached + ["Round 1"] * 4


def test_the_standings_say_which_tiebreak_decided(make, client):
    cup = make("swiss", guests=8, round_count=1)
    play_round(cup)
    assert "behind on seeding" in client.get(cup.get_absolute_url()).text


@pytest.mark.parametrize("kind", PAIRED)
def test_a_page_makes_as_many_queries_for_a_large_field_as_for_a_small(make, client, olive, kind):
    counts = []
    for guests in (8, 24):
        cup = make(kind, guests=guests)
        if kind == "ladder":
            for n in range(1, guests, 2):
                challenge(cup, olive, player(f"g{n + 1}"), [player(f"g{n}")])
        rule(in_play(cup)[0])
        counts.append({})
        for tab, shown in SHOWN_ON.items():
            with CaptureQueriesContext(connection) as queries:
                page = client.get(cup.get_absolute_url() + tab)
            assert page.status_code == 200, tab
            assert shown in page.text or (kind, tab) == ("ladder", "print/"), tab
            counts[-1][tab] = len(queries)
    assert counts[0] == counts[1]


def test_a_duplicates_pages_keep_text_as_text_and_their_queries_constant(make, organiser, olive):
    counts = []
    for size in (3, 8):
        season = make("duplicate", size, game="rosalie", name=MARKUP, description=MARKUP)
        duplicates.play_deal(season, **{f"p{n}": 100 + n for n in range(1, size + 1)})
        duplicates.close_now(season, olive)
        organiser.get(f"{season.get_absolute_url()}deals/1/")  # A first request fills the caches.
        counts.append({})
        for tab in [*TABS, "deals/", "deals/1/", "deals/2/"]:
            with CaptureQueriesContext(connection) as queries:
                page = organiser.get(season.get_absolute_url() + tab, follow=True)
            assert page.status_code == 200, tab
            assert tab.endswith(".csv") or MARKUP not in page.text, tab
            counts[-1][tab] = len(queries)
    assert counts[0] == counts[1]
