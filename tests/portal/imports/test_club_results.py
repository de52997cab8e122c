from portal.accounts.models import Player
from portal.records.services import void_records
from tests.portal.playing import record

URL = "/clubs/roses/results.csv"
OLD = """game,date,time,player,place,score,seat
7,2025-03-14,,=HYPERLINK("x"),1,,2
7,2025-03-14,,Zoë,1,,1
,,,,,,
8,2025-03-14,19:30,Zoë,1,12,
8,2025-03-14,19:30,-Bo,2,-4,
"""


def test_an_export_imports_again_unchanged(client, run_import, club, ann, bo):
    run_import(OLD)
    easy = Player.objects.bot("easy")
    namesake = Player.objects.create_unregistered(Player.Kind.GUEST, "Ann")
    record(ann, easy, easy, club=club, rated=False)
    record(namesake, ann, bo, club=club)
    exported = client.get(URL).content
    assert b'''"'=HYPERLINK(""x"")"''' in exported
    assert b""""'-Bo",2,-4,""" in exported
    assert run_import(exported)["added"] == 0
    assert run_import(exported, club="elsewhere")["added"] == 4
    assert client.get("/clubs/elsewhere/results.csv").content == exported


def test_an_export_holds_only_what_counts_and_may_be_seen(client, club, ann, bo):
    record(ann, bo, club=club, private=True)
    void_records([record(ann, bo, club=club)], "A mistake")
    record(ann, bo)
    assert len(client.get(URL).content.splitlines()) == 1
    club.private = True
    club.save()
    assert client.get(URL).status_code == 404
    client.force_login(ann.user)
    assert len(client.get(URL).content.splitlines()) == 3
