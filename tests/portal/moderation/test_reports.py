import pytest

from portal.matches.models import ChatLine
from portal.moderation.models import Report, Sanction
from portal.moderation.queries import LINES_SHOWN, evidence_for
from portal.moderation.services import reports
from portal.usersettings.queries import personal_data
from portal.usersettings.services import delete_account

URL, QUEUE = "/api/v1/reports/", "/api/v1/staff/reports/"


def report(reporter, **about):
    return reports.file_report(reports.draft_report(reporter, **about), category="abuse", text="")


def ids(line):
    return {"match": line.match.public_id, "line": line.public_id}


def test_a_line_goes_from_a_report_through_the_queue_to_a_warning(client, staff, ann, bo, insult):
    client.force_login(ann.user)
    url = "/reports/new/?match={match}&line={line}".format(**ids(insult))
    assert "Report a line of chat by bo" in client.get(url).text
    assert "Waiting" in client.post(url, {"category": "abuse", "text": "Again"}, follow=True).text
    client.force_login(staff.user)
    path = Report.objects.get().get_absolute_url()
    assert path in client.get(staff.user.notices.get().path).text
    page = client.get(path).text
    assert all(text in page for text in ("Good luck", "&lt;b&gt;Idiot", "Again", "not public"))
    done = client.post(path, {"player": "bo", "kind": "warning", "reason": "Be civil"}, follow=True)
    assert "No report is waiting" in done.text
    assert "by keeper" in client.get("/staff/sanctions/").text
    assert str(bo.user.notices.first()) == "A warning from staff: Be civil"
    assert ann.user.notices.first().kind == "moderation.closed"
    client.force_login(bo.user)
    own = client.get("/reports/").text
    assert ("Be civil" in own, "keeper" in own) == (True, False)


def test_the_api_reports_a_player_a_game_and_a_line(api, staff, ann, insult):
    for about in ({"player": "bo"}, {"match": insult.match.public_id}, ids(insult)):
        assert api(ann).post(URL, about).status_code == 201
    queue = api(staff).get(QUEUE).json()["results"]
    assert [row["player"] for row in queue] == ["bo", None, "bo"]
    for row in queue:
        evidence = api(staff).get(f"{QUEUE}{row['id']}/evidence/").json()
        assert [line["text"] for line in evidence["chat"]] == ["Good luck", "<b>Idiot</b>"]
    assert staff.user.notices.count() == 1


def test_a_report_can_be_added_to_changed_and_withdrawn_until_it_is_closed(api, staff, ann, bo):
    client = api(ann)
    for text in ("One", "One", "Two"):
        made = client.post(URL, {"player": "bo", "text": text}).json()
    assert Report.objects.get().text == "One\n\nTwo"
    assert client.patch(f"{URL}{made['id']}/", {"category": "spam"}).json()["text"] == "One\n\nTwo"
    assert client.delete(f"{URL}{made['id']}/").status_code == 204
    again = client.post(URL, {"player": "bo"}).json()["id"]
    close = f"{QUEUE}{again}/close/"
    assert [api(staff).post(close, {"note": "Hush"}).status_code for _ in range(2)] == [200, 409]
    assert client.delete(f"{URL}{again}/").status_code == 409
    assert "Hush" not in client.get(URL).text


def test_only_what_one_can_see_can_be_reported(api, cy, insult):
    for about in ({}, {"player": "cy"}, {"player": "x"}, {"line": insult.public_id}, ids(insult)):
        assert api(cy).post(URL, about).status_code == 400


def test_more_chat_does_not_bury_the_reported_line(ann, bo, insult):
    ChatLine.objects.bulk_create(
        ChatLine(match=insult.match, author=bo, text="La") for _ in range(2 * LINES_SHOWN)
    )
    assert insult in evidence_for(report(ann, **ids(insult))).chat


@pytest.mark.parametrize("whole_game", [False, True])
def test_staff_do_not_see_reports_that_accuse_them(staff, ann, bo, insult, whole_game):
    bo.user.is_staff = True
    bo.user.save()
    made = report(ann, **{"match": insult.match.public_id} if whole_game else {"player": "bo"})
    assert [made in Report.objects.for_staff(each) for each in (staff, bo)] == [True, False]
    assert not bo.user.notices.filter(kind="moderation.reported").exists()


def test_the_download_keeps_the_reporter_secret_and_deletion_removes_it_all(api, staff, ann, bo):
    made = report(ann, player="bo")
    body = {"player": "bo", "action": "warning", "reason": "Rude", "report": made.public_id}
    assert api(staff).post("/api/v1/staff/sanctions/", body).status_code == 201
    assert personal_data(ann.user)["reports_made"][0]["closed_at"]
    data = personal_data(bo.user)
    assert (data["reports_made"], data["sanctions"][0]["reason"]) == ([], "Rude")
    delete_account(bo.user)
    assert not Report.objects.exists()
    assert not Sanction.objects.exists()
