from playwright.sync_api import expect

from tests.portal.imports.samples import FILES

ORGANISE = """
from portal.accounts.models import Player
from portal.clubs.models import Club
club = Club.objects.create(slug="{name}", name="Rose Club")
club.memberships.create(player=Player.objects.get(name="{name}"), is_organiser=True)
"""


def test_an_organiser_imports_a_file_and_takes_it_back(site, arrive):
    organiser = arrive("olga")
    page = organiser.page
    site.command("shell", "-c", ORGANISE.format(name=organiser.name))
    page.goto(f"/clubs/{organiser.name}/import/")
    page.get_by_label("File").set_input_files(FILES / "ask-date-order.csv")
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_label("3 April 2026").check()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_role("cell", name="5 Apr 2026")).to_be_visible()
    assert organiser.accessibility_faults() == []
    page.get_by_role("button", name="Import 2 games").click()
    expect(page.get_by_text("Imported 2 games")).to_be_visible()
    assert len(organiser.get(f"records/?club={organiser.name}")["results"]) == 2
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("This import was taken back")).to_be_visible()
    assert organiser.get(f"records/?club={organiser.name}")["results"] == []


def test_the_apis_documentation_is_served_by_the_site_itself(site, arrive):
    page, addresses = arrive().page, []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/api/v1/docs/")
    page.get_by_role("link", name="games", exact=True).click()
    page.get_by_text("The games, with all that a table can choose").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("pollinators")
    assert all(address.startswith(site.url) for address in addresses)
