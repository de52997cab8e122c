"""What members store through the API. Each function gives the paths that show its part to Ann."""

from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.test import override_settings
from rest_framework.test import APIClient

from portal.matches.models import Match
from tests.portal.playing import play_out, start, step
from tests.push_service import Device

NOWHERE = "nowhere.invalid"
OLD_RESULTS = """Date,Player 1,Score 1,Player 2,Score 2
2026-10-06,ann,30,Grandpa Lou,22
2026-10-13,bo,19,Grandpa Lou,27
"""


def call(player, method, path, /, **data):
    client = APIClient()
    client.force_authenticate(player.user)
    answer = getattr(client, method)(f"/api/v1/{path}", data, format="json")
    assert answer.status_code < 300, (path, answer.content)
    return answer.json() if answer.content else None


def choose_settings(ann, bo, di):
    call(ann, "put", "me/privacy/", online_to="followed")
    call(ann, "patch", "me/notifications/", quiet_from="22:00", quiet_until="07:00")
    call(ann, "post", "follows/", player=bo.name)
    for path in ("mutes/", "blocks/"):
        call(ann, "post", path, player=di.name)
    call(di, "put", "me/holiday/", days=3)
    return ["me/privacy/", "me/notifications/", "follows/", "mutes/", "blocks/"]


def deal_with_rudeness(club, ann, bo, di):
    """Ann is on the site's staff as well as the club's organiser."""
    call(di, "post", f"clubs/{club.slug}/join/")
    report = call(bo, "post", "reports/", player=di.name, category="abuse", text="Called me names")
    warning = {"action": "warning", "reason": "Be kind", "report": report["id"]}
    call(ann, "post", "staff/sanctions/", player=di.name, **warning)
    call(ann, "post", f"clubs/{club.slug}/bans/", player=di.name, reason="Rude")
    call(ann, "post", "reports/", player=di.name, category="spam")
    return ["reports/", "staff/sanctions/", *(f"clubs/{club.slug}/{p}/" for p in ("bans", "log"))]


def run_the_club(club, ann, bo):
    """It has an invitation, an answer for its night, old results and a result to confirm."""
    night = call(ann, "get", f"clubs/{club.slug}/nights/")["results"][0]["id"]
    call(bo, "put", f"nights/{night}/answer/", reply="yes")
    call(ann, "post", f"clubs/{club.slug}/invitations/")
    with TemporaryDirectory() as folder:
        (sheet := Path(folder, "old.csv")).write_text(OLD_RESULTS)
        call_command("import_results", sheet, game="pollinators", club=club.slug, stdout=StringIO())

    terms = {"kind": "ladder", "game": "pollinators", "seats": 2, "over_the_table": True}
    made = call(ann, "post", "competitions/", club=club.slug, name="Kitchen Ladder", **terms)
    ladder = f"competitions/{made['id']}/"
    for player in (ann, bo):
        call(player, "post", f"{ladder}enter/")
    fixture = f"fixtures/{call(bo, 'post', f'{ladder}challenge/', defenders=[ann.name])['id']}/"
    call(ann, "post", f"{fixture}accept/")
    call(bo, "post", f"{fixture}report/", seats=[{"score": 28}, {"score": 21}])
    of_club = [f"clubs/{club.slug}/{part}/" for part in ("members", "invitations")]
    return [f"nights/{night}/answers/", f"{ladder}standings/", fixture, *of_club]


def play_alone(ann, work):
    """One solo game is on the leaderboard, and today's challenge has been begun."""
    play_out(start(ann, game="rosalie", rated=True, options={}), work)
    daily = call(ann, "post", "solo/daily/", game="rosalie")
    step(Match.objects.get(public_id=daily["id"]))
    return ["solo/?game=rosalie", f"solo/players/{ann.handle}/?game=rosalie"]


def think_ahead(match, people):
    """Ann keeps a note, and whoever can gives a standing order."""
    path = f"matches/{match.public_id}/"
    call(people[0], "put", f"{path}note/", text="Save a Wand for round 6")
    offers = [(each, order) for each in people for order in call(each, "get", path)["orders"]]
    player, order = offers[0]
    call(player, "post", f"{path}orders/", order=order["id"])
    return [f"{path}note/"]


def try_again(record, ann):
    match = call(ann, "post", f"records/{record.public_id}/retry/", seat=0, at=4)
    assert match["retried"]


def open_the_house_club(ann):
    call(ann, "put", "house-club/", on=True)
    return ["house-club/"]


@override_settings(PUSH_HOSTS=[NOWHERE], WEBHOOK_HOSTS=[NOWHERE])
def connect_other_services(club, ann):
    """Do this last. The host is allowed only here, so nothing is ever sent to it."""
    device = Device(f"https://{NOWHERE}/push", call(ann, "get", "me/push/key/")["key"])
    call(ann, "post", "me/push/", **device.subscription)
    call(ann, "put", webhook := f"clubs/{club.slug}/webhook/", url=f"https://{NOWHERE}/posts")
    return ["me/push/key/", "me/push/", webhook]
