import pytest

from bots.arena import Series, report
from games import get_game
from portal.core.tasks.leases import background_slots
from portal.editions.models import BalanceReport
from portal.editions.queries import BalanceFigures
from portal.editions.services import balance
from portal.records.editions import default_edition

GAME = get_game("pollinators")


@pytest.fixture(autouse=True)
def _quick_bots(monkeypatch):
    monkeypatch.setattr(balance, "LEVEL", "random")


@pytest.fixture
def edition(db):
    return default_edition(GAME)


@pytest.fixture
def staff(client, person):
    client.force_login(person("root", is_staff=True).user)
    return client


def test_staff_start_a_report_and_watch_it_fill(staff, edition, work):
    address = f"/staff/editions/{edition.id}/balance/"
    assert address in staff.get("/staff/editions/").text
    for _ in range(2):
        page = staff.post(address, {"seats": 2, "games": 60}, follow=True)
    assert "0 of 60 games" in page.text
    work()
    made = BalanceReport.objects.get()
    assert (made.games_played, made.games.count()) == (60, 60)
    page = staff.get(made.get_absolute_url()).text
    assert "Wins by turn order" in page
    assert "games are played" not in page
    assert staff.post(f"{made.get_absolute_url()}delete/").url == address
    assert not BalanceReport.objects.exists()


@pytest.mark.parametrize(("name", "seats"), [("pollinators", 3), ("rosalie", 1), ("rosalie", 2)])
def test_the_figures_are_those_of_simulate(name, seats, staff, work):
    game = get_game(name)
    made = balance.request_report(default_edition(game), seats=seats, games=3)
    work()
    series = Series(name, ("random",) * seats, 1, game.newest_edition, game.challenge_options)
    figures = BalanceFigures(made)
    assert figures.figures == report(series, map(series.play, range(3)))
    assert sum(row.count for row in list(figures.wins())[-1][1]) == pytest.approx(3)
    offered = {"rosalie": "Actions", "pollinators": "Flowers planted"}[name]  # Even to random play.
    assert dict(figures.choices())[offered][0].value > 0
    assert "Where the points come from" in staff.get(made.get_absolute_url()).text


def test_a_barred_bot_has_its_own_line(edition, work):
    made = balance.request_report(edition, seats=2, games=2, barred="plant")
    work()
    heading, [row] = next(BalanceFigures(made).wins())
    assert (heading, row.games, row.fair) == ("Wins of the barred bot", 2, 0.5)


def test_a_misspelt_bar_stops_the_report_with_its_cause(staff, edition, work):
    made = balance.request_report(edition, seats=2, games=2, barred="plnat")
    work()
    assert "Did you mean &#x27;plant&#x27;" in staff.get(made.get_absolute_url()).text


def test_a_report_waits_for_a_free_worker_and_can_be_lengthened(edition, work):
    balance.request_report(edition, seats=2, games=1)
    slot = background_slots.acquire()
    assert not balance.play_next_game()
    slot.release()
    work()
    made = balance.request_report(edition, seats=2, games=3)
    work()
    assert [each.outcome["number"] for each in made.games.order_by("pk")] == [0, 1, 2]


def test_only_staff_see_reports(client, ann, edition):
    made = balance.request_report(edition, seats=2, games=1)
    client.force_login(ann.user)
    assert client.get(made.get_absolute_url()).status_code == 403
    assert client.post(f"{made.get_absolute_url()}delete/").status_code == 403
