import pytest

from portal.records.models import Record


@pytest.mark.parametrize(
    ("zone", "time"),
    [("Pacific/Auckland", ""), ("Asia/Tokyo", "22:00"), ("America/Denver", "01:00")],
)
def test_an_imported_date_is_the_same_day_everywhere(
    client, run_import, club, ann, work, zone, time
):
    run_import(f"date,time,Ann,Bo\n2026-03-14,{time},30,20")
    work()
    ann.user.time_zone = zone
    ann.user.save()
    client.force_login(ann.user)
    assert "14 March 2026" in client.get(Record.objects.get().get_absolute_url()).text
    for path in ("/ratings/", "/records/", ann.get_absolute_url()):
        page = client.get(path, {"game": "pollinators", "club": "roses"}).text
        assert "14 Mar 2026" in page
        assert "13 Mar 2026" not in page
        assert "15 Mar 2026" not in page
