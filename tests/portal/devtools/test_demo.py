from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from portal.accounts.models import User
from portal.clubs.models import Club
from portal.competitions.models import Competition, Deal, Entry
from portal.matches.models import Match
from portal.nights.models import Series
from portal.records.exports import export_record, verify
from portal.records.models import Record
from portal.stats.models import Appearance
from tests.portal.playing import record, start
from tests.portal.stats.histories import answer, rows


def demo(*arguments):
    call_command("demo", *arguments, stdout=StringIO())


def test_demonstration_games_are_real_marked_and_can_be_taken_away(ann, client, api):
    demo("--games=1")
    assert Counter(Record.objects.filter(match=None).values_list("source", flat=True)) == {
        "online": 3,
        "table": 2,
    }
    held = dict(Competition.objects.filter(club__staff_run=False).values_list("kind", "status"))
    assert held == {"league": "finished", "swiss": "finished", "ladder": "running"}
    champion = Entry.objects.get(competition__kind="swiss", rank=1).player
    trophies = answer(api(), f"players/{champion.handle}/", game="pollinators")["trophies"]
    assert ("1st place", "Demonstration cup") in [(t["title"], t["detail"]) for t in trophies]
    for each in Record.objects.all():
        assert each.source == "table" or verify(export_record(each)) == []
        assert "demonstration data" in client.get(each.get_absolute_url()).text
    front = client.get("/clubs/demonstration/").text
    assert all(words in front for words in ("6 of 6 coming, 1 waiting", "News", "Honours"))
    assert len(rows(api(), f"series/{Series.objects.get().public_id}/standings/")) == 6
    house = {each["name"]: each for each in answer(api(), "house-club/")["competitions"]}
    assert [name for name, each in house.items() if not each["leaders"]] == ["Rosalie league"]
    assert (
        "Two games side by side" in client.get(Deal.objects.closed().get().get_absolute_url()).text
    )
    for address in ("/ratings/", "/characters/", "/solo/", "/solo/last-ten/"):
        assert 'class="empty"' not in client.get(address).text
    assert rows(api(), "solo/") == []
    assert not any(row["games"] for row in rows(api(), "characters/"))
    with pytest.raises(CommandError, match="already"):
        demo()
    demo("--remove")
    assert not any(model.objects.exists() for model in (Record, Match, Entry, Appearance))
    assert (Club.objects.get().staff_run, Competition.objects.count()) == (True, len(house))
    assert list(User.objects.all()) == [ann.user]


@pytest.mark.parametrize("begin", [record, start])
def test_a_site_with_real_games_is_refused(ann, bo, begin):
    begin(ann, bo)
    with pytest.raises(CommandError, match="real games"):
        demo()
    assert User.objects.count() == 2
