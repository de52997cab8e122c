"""Standing requests, reports and bans, used on a dark phone and checked for accessibility."""

from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.browser.test_accessibility import check

DARK_PHONE = PHONE | {"color_scheme": "dark"}


def test_a_live_request_is_found_on_the_home_page_and_opens_its_game(arrive):
    ann, bo = arrive("ann", **DARK_PHONE), arrive("bo", **DARK_PHONE)
    ann.page.goto("/seeks/?game=pollinators")
    ann.page.get_by_label("Pace").select_option("live")
    check(ann)
    ann.page.get_by_role("button", name="Find a game").click()
    expect(ann.page.get_by_text("Keep this page open")).to_be_visible()
    check(ann)
    bo.page.goto("/")
    bo.page.get_by_role("button", name=f"Play {ann.name}").click()
    bo.page.wait_for_url("/tables/*/")
    ann.page.wait_for_url(bo.page.url)


def test_a_report_leads_to_a_block_a_sanction_and_a_ban(arrive, site):
    ann, bo, staff = arrive("ann", **DARK_PHONE), arrive("bo"), arrive("keeper", **DARK_PHONE)
    site.command("shell", "-c", f"User.objects.filter(username={staff.name!r}).update(is_staff=1)")
    match = ann.post("matches/", game="pollinators", seats=[ann.name, bo.name])["id"]
    bo.post(f"matches/{match}/join/")
    line = bo.post(f"matches/{match}/chat/", text="Hurry up, snail")["id"]

    ann.page.goto(f"/reports/new/?match={match}&line={line}")
    ann.page.get_by_role("button", name=f"Block {bo.name}").click()
    ann.page.get_by_label("Abuse or harassment").check()
    check(ann)
    ann.page.get_by_role("button", name="Send the report").click()
    expect(ann.page.get_by_text("Your report is with the site's staff.")).to_be_visible()
    check(ann)
    ann.page.goto("/people/")
    expect(ann.page.get_by_role("button", name=f"Unblock {bo.name}")).to_be_visible()
    check(ann)

    staff.page.goto(f"/players/{bo.name}/")
    expect(staff.page.get_by_role("button", name="Follow")).to_be_visible()
    check(staff)
    staff.page.goto("/staff/reports/")
    check(staff)
    staff.page.get_by_role("link", name=f"a line of chat by {bo.name}").click()
    staff.page.get_by_label("Silence:").check()
    staff.page.get_by_label("Reason").fill("Insults")
    check(staff)
    staff.page.get_by_role("button", name="Impose it").click()
    staff.page.wait_for_url("/staff/reports/")
    staff.page.goto(f"/staff/players/{bo.name}/")
    expect(staff.page.get_by_text("In force")).to_be_visible()
    check(staff)
    staff.page.goto("/staff/sanctions/")
    check(staff)

    club = ann.post("clubs/", name=f"Club of {ann.name}")["slug"]
    ann.page.goto(f"/clubs/{club}/members/ban/?name={bo.name}")
    check(ann)
    ann.page.get_by_role("button", name="Ban").click()
    ann.page.get_by_role("link", name="Who removed whom").click()
    expect(ann.page.get_by_text(f"{ann.name} banned {bo.name}.")).to_be_visible()
    check(ann)
