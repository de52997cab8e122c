import asyncio
import re
import threading
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from asgiref.sync import sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from portal.accounts.models import Token, User
from portal.asgi import application
from portal.clubs.models import Club
from portal.clubs.services import founding
from portal.matches.models import Match
from portal.matches.services import seating
from portal.submissions import middleware
from portal.submissions.models import Submission
from tests.portal.racing import together
from tests.portal.security import rules
from tests.portal.security.routes import stated
from tests.portal.security.world import RESULTS, People, World

SOLO = {"game": "rosalie"}


def browser_of(player=None):
    browser = Client(enforce_csrf_checks=True)
    if player:
        browser.force_login(player.user)
    return browser


def twin_of(browser):
    """The same browser, as it is before any response to its first tap arrives."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def form_on(browser, page="/", **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def test_no_page_of_the_site_acts_on_a_repeated_form(db):
    people = People()
    world, acted = World(people, private=False), set()
    for route, methods in stated().items():
        if route.startswith("/api/") or "POST" not in methods:
            continue
        browser = twin_of(people.browsers[min(methods["POST"] - {rules.SUSPENDED})])
        path, form = world.address(route), form_on(browser, door="open", **world.body(route))
        cache.clear()
        with transaction.atomic():
            first = browser.post(path, form)
            acted |= {route} if Submission.objects.exists() else set()
            with CaptureQueriesContext(connection) as queries:
                second = browser.post(path, form)
            transaction.set_rollback(True)
        if first.status_code < 400:
            written = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE"))]
            assert [sql for sql in written if "submissions_" not in sql] == [], route
        assert second.status_code == first.status_code, route
    assert acted >= {"/tables/quick/", "/tables/new/", "/clubs/new/", "/clubs/*/guests/"}


def test_every_posted_form_carries_the_token_that_identifies_its_page():
    for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S):
            assert "{% csrf_token %}" in form, template


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("signed_in", [True, False])
def test_requests_at_the_same_moment_open_one_table_that_each_can_see(ann, signed_in):
    browser = browser_of(ann if signed_in else None)
    form = form_on(browser, **SOLO)
    taps = [twin_of(browser) for _ in range(3)]
    answers = together(*(lambda tap=tap: tap.post("/tables/quick/", form) for tap in taps))
    address = Match.objects.get().get_absolute_url()
    assert [answer["Location"] for answer in answers] == [address] * 3
    assert [tap.get(address).context["table"]["match"]["seat"] for tap in taps] == [0] * 3


@pytest.mark.django_db(transaction=True)
async def test_a_browser_that_hangs_up_on_its_first_tap_is_answered_on_its_second(monkeypatch):
    browser, began, hung_up = browser_of(), threading.Event(), threading.Event()
    form = await sync_to_async(form_on)(browser, **SOLO)
    open_table = seating.open_table

    def slowly(*args):
        began.set()
        hung_up.wait(30)
        return open_table(*args)

    monkeypatch.setattr(seating, "open_table", slowly)
    headers = [
        (b"host", b"testserver"),
        (b"content-type", b"application/x-www-form-urlencoded"),
        (b"cookie", f"csrftoken={browser.cookies['csrftoken'].value}".encode()),
    ]
    scope = {"type": "http", "method": "POST", "path": "/tables/quick/", "headers": headers}
    first = ApplicationCommunicator(application, scope)
    await first.send_input({"type": "http.request", "body": urlencode(form).encode()})
    assert await asyncio.to_thread(began.wait, 30)
    await first.send_input({"type": "http.disconnect"})
    await asyncio.sleep(0.05)
    hung_up.set()
    await first.wait(30)

    monkeypatch.setattr(middleware, "WAIT_SECONDS", 1)
    second = await sync_to_async(browser.post)("/tables/quick/", form)
    assert second["Location"] == (await Match.objects.aget()).get_absolute_url()
    await sync_to_async(connections.close_all)()


def test_the_same_form_on_a_new_page_or_after_going_back_acts_again(ann):
    browser = browser_of(ann)
    form = form_on(browser, **SOLO)
    for each in (form, form, form | {"page_visit": "0.25"}, form_on(browser, **SOLO)):
        browser.post("/tables/quick/", each)
    assert Match.objects.count() == 3


def test_a_refused_form_can_be_corrected_or_sent_again_as_it_was(ann, person):
    browser = browser_of(ann)
    club = form_on(browser, name="", door="open")
    assert browser.post("/clubs/new/", club).status_code == 200
    assert browser.post("/clubs/new/", club | {"name": "Roses"}).status_code == 302
    assert Club.objects.count() == 1

    table = form_on(browser, "/tables/new/", seat_2="person", invite="bo")
    assert "Nobody here is called" in browser.post("/tables/new/", table).text
    person("bo")
    assert browser.post("/tables/new/", table)["Location"] == Match.objects.get().get_absolute_url()


def test_a_new_token_is_shown_again_on_reload_but_not_stored_or_shown_after_signing_out(ann):
    browser = browser_of(ann)
    form = form_on(browser, name="Script", power="read")
    first, second = (browser.post("/settings/tokens/", form) for _ in range(2))
    secret = re.search(r"rosarium_[\w-]{40,}", first.text)[0]
    assert secret in second.text
    assert Token.objects.count() == 1
    assert "no-store" in second["Cache-Control"]
    assert secret not in str([bytes(row.response) for row in Submission.objects.all()])

    browser.post("/accounts/logout/", form_on(browser))
    assert browser.post("/settings/tokens/", form)["Location"].startswith("/accounts/login/")


def test_a_double_tap_on_sign_up_signs_in_the_browser_that_sent_it_and_no_other(db):
    browser, other = browser_of(), browser_of()
    passwords = dict.fromkeys(["password1", "password2"], "a rose by any other name")
    form = form_on(browser, username="dora", **passwords)
    for tap in (browser, twin_of(browser), browser):
        assert tap.post("/accounts/signup/", form)["Location"] == "/"
        assert tap.get("/").context["user"] == User.objects.get()
    other.get("/")
    assert other.post("/accounts/signup/", form).status_code == 403


def test_uploads_are_told_apart_by_their_content(ann):
    club, browser = founding.found_club(ann, name="Roses"), browser_of(ann)
    form, page = form_on(browser, holds="rosalie"), f"/clubs/{club.slug}/import/"
    first, again, changed = (
        browser.post(page, form | {"file": SimpleUploadedFile("results.csv", content)})["Location"]
        for content in (RESULTS, RESULTS, RESULTS.replace(b",9", b",8"))
    )
    assert first == again != changed


def test_a_form_whose_first_request_never_finished_is_not_acted_on_again(ann, monkeypatch):
    monkeypatch.setattr(middleware, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(connection, "close", lambda: None)  # The test's transaction needs it.
    browser = browser_of(ann)
    form = form_on(browser, **SOLO)
    browser.post("/tables/quick/", form)
    Submission.objects.update(response=None)
    answer = browser.post("/tables/quick/", form)
    assert answer.status_code == 409
    assert "already sent" in answer.text
    assert Match.objects.count() == 1


def test_submissions_are_deleted_after_a_day(work):
    Submission.objects.create(digest="old", created_at=timezone.now() - timedelta(hours=25))
    Submission.objects.create(digest="new", created_at=timezone.now() - timedelta(hours=23))
    work()
    assert [row.digest for row in Submission.objects.all()] == ["new"]


def test_a_refusal_that_redirects_back_to_its_page_is_not_stored(ann):
    browser = browser_of(ann)
    form = form_on(browser, game="chess")
    answer = browser.post("/tables/quick/", form, headers={"Referer": "http://testserver/"})
    assert (answer.status_code, Submission.objects.exists()) == (302, False)
