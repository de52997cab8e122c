"""The installed app and its notifications, with a push service on loopback.

Chromium would subscribe at its maker's service, so the pages get a stand-in for `PushManager`.
"""

import json

from playwright.sync_api import expect

from tests.browser.person import PASSWORD, PHONE
from tests.browser.seat import Seat, sit_down
from tests.browser.test_accessibility import check
from tests.site import eventually

SETTINGS = "/settings/notifications/"
DAYS = {"kind": "days", "bank": 3 * 86400, "increment": 86400}
TURNS_ON_SCREEN = 4
"""Later turns wait for their notifications too, but are played through the API, to save time."""
STAND_IN = """
    const made = { ...SUBSCRIPTION, toJSON: () => SUBSCRIPTION, unsubscribe: async () => true };
    if (window.PushManager) {
        PushManager.prototype.subscribe = async () => made;
        PushManager.prototype.getSubscription = async () => made;
        Object.defineProperty(Notification, "permission", { value: "granted" });
        Notification.requestPermission = async () => "granted";
    }
"""
# A headless browser shows no notifications and opens no windows, so these calls are recorded.
PUSH_AND_TAP = """async (message) => {
    const seen = {}, pending = [];
    registration.showNotification = async (title, options) => (seen.shown = { title, ...options });
    navigator.setAppBadge = async (count) => (seen.badge = count);
    clients.openWindow = async (url) => (seen.opened = url);
    const fire = (event, more) => {
        dispatchEvent(Object.assign(event, { waitUntil: (work) => pending.push(work), ...more }));
        return Promise.all(pending);
    };
    await fire(new PushEvent("push", { data: JSON.stringify(message) }));
    await fire(new Event("notificationclick"), { notification: { ...seen.shown, close() {} } });
    return seen;
}"""


def turn_on(person, push_service):
    device = push_service.new_device(person.get("me/push/key/")["key"])
    script = STAND_IN.replace("SUBSCRIPTION", f"({json.dumps(device.subscription)})")
    person.page.context.add_init_script(f"{{{script}}}")
    person.page.goto(SETTINGS)
    person.page.get_by_role("button", name="Turn on notifications").click()
    expect(person.page.get_by_text("Push notifications are on here")).to_be_visible()
    return device


def take_turn(person, link, on_screen):
    """Follow a link to a table, pass if it is this person's turn, and leave. Counts the moves."""
    route, moves = link.replace("/tables/", "matches/"), 0
    if on_screen:
        person.page.goto(link)
    while (match := person.get(route))["seat"] in match["to_act"]:
        if on_screen:
            Seat(person).play(next(each for each in match["moves"] if each["id"] == "end"), match)
        else:
            person.post(f"{route}moves/", move="end", step=match["step"])
        moves += 1
    if on_screen:
        person.page.goto("about:blank")
    return moves


def test_two_phones_go_from_requests_to_a_result_by_notifications_alone(arrive, push_service):
    options = PHONE | {"service_workers": "allow", "device_scale_factor": 0.25}
    people = arrive("ann", **options), arrive("bo", **options)
    inboxes = {person: turn_on(person, push_service).messages for person in people}
    for person in people:
        person.page.goto("/seeks/")
        person.page.get_by_label("Game", exact=True).select_option("pollinators")
        person.page.get_by_label("Players").select_option("2")
        with person.page.expect_navigation():
            person.page.get_by_role("button", name="Find a game").click()
        person.page.goto("about:blank")

    turns, results = 0, {}
    while len(results) < len(people):
        person = eventually(lambda: next(filter(inboxes.get, people), None), seconds=60)
        link = inboxes[person].pop(0)["url"]
        if link.startswith("/records/"):
            person.page.goto(link)
            expect(person.page.locator("main")).to_contain_text(person.name)
            results[person] = link
        else:
            turns += take_turn(person, link, on_screen=turns < TURNS_ON_SCREEN)

    [link] = set(results.values())
    assert {seat["player"] for seat in people[0].get(link[1:])["seats"]} == {p.name for p in people}
    assert turns > TURNS_ON_SCREEN


def test_a_table_out_of_sight_is_pushed_and_a_tap_opens_it(arrive, site, push_service):
    ann, bo = arrive("ann", **PHONE, service_workers="allow"), arrive("bo")
    device = turn_on(ann, push_service)
    terms = {"clock": DAYS, "options": {"first_seat_starts": True}}
    theirs, mine = sit_down("pollinators", bo, ann, **terms)
    watching = f"""
        select hidden from matches_watcher w join matches_match m on m.id = w.match_id
        where m.public_id = '{mine.match()["id"]}' and seat = 1"""
    eventually(lambda: site.sql(watching) == [(0,)])
    ann.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    eventually(lambda: site.sql(watching) == [(1,)])
    bo.post(f"{theirs.route}moves/", move="end", step=0)
    message = eventually(lambda: [each for each in device.messages if "turn" in each["body"]])[0]

    table = ann.page.url
    ann.page.goto("about:blank")
    seen = ann.page.context.service_workers[0].evaluate(PUSH_AND_TAP, message)
    assert seen["shown"]["body"] == f"It is your turn in Pollinators, against {bo.name}."
    assert (site.url + seen["shown"]["tag"], seen["opened"], seen["badge"]) == (table, table, 1)


def test_push_ends_on_signing_out_and_resumes_on_signing_in(arrive, site, push_service):
    ann = arrive("ann", **PHONE, service_workers="allow", color_scheme="dark")
    endpoint = turn_on(ann, push_service).subscription["endpoint"]
    stored = f"select 1 from notifications_subscription where endpoint = '{endpoint}'"
    check(ann)
    ann.page.click(".account summary")
    ann.page.get_by_role("button", name="Sign out").click()
    ann.page.get_by_role("link", name="Sign in").first.click()
    assert not site.sql(stored)
    ann.page.wait_for_function("() => !JSON.parse(localStorage['push-device']).endpoint")
    ann.page.fill("[name=login]", ann.name)
    ann.page.fill("[name=password]", PASSWORD)
    ann.page.click("main form button")
    eventually(lambda: site.sql(stored))


def test_the_app_keeps_only_its_offline_page(arrive):
    ann = arrive("ann", **PHONE, service_workers="allow", color_scheme="dark")
    page = ann.page
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        png = page.request.get(icon["src"]).body()
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"
    page.goto("/notices/")
    kept = page.evaluate("""async () => {
        const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        const requests = (await Promise.all(all.map((cache) => cache.keys()))).flat();
        return requests.map(({ url }) => new URL(url).pathname).sort();
    }""")
    assert kept == ["/offline/", "/static/notifications/offline.css"]

    page.context.set_offline(True)
    page.goto("/notices/")
    expect(page.get_by_role("heading")).to_have_text("Rosarium cannot be reached")
    assert ann.name not in page.content().replace("cannot", "")
    check(ann)
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Notices")
