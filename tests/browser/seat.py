"""Playing any game by clicking. The API says what is legal; only the page makes moves."""

import json
import re
import time

from playwright.sync_api import expect

STALL_SECONDS = 60
MOST_PRESSES = 100


def sit_down(game, *sitters, **settings):
    """Start a match between people and bots ("bot:easy"), and open it for each person."""
    people = [sitter for sitter in sitters if not isinstance(sitter, str)]
    names = [getattr(sitter, "name", sitter) for sitter in sitters]
    match = people[0].post("matches/", game=game, seats=names, **settings)
    for person in people[1:]:
        person.post(f"matches/{match['id']}/join/")
    for person in people:
        person.page.goto(f"/tables/{match['id']}/")
    return [Seat(person) for person in people]


def play_out(seats, choose):
    """Click to the end of the game, and give the finished match.

    `choose(match)` picks one of `match["moves"]` for a seat that is waited for.
    """
    moved = time.monotonic()
    while True:
        for seat in filter(Seat.is_called, seats):
            match = seat.match()
            if match["status"] != "playing":
                return match
            if match["seat"] in match["to_act"]:
                seat.play(choose(match), match)
                moved = time.monotonic()
        assert time.monotonic() - moved < STALL_SECONDS, "Nobody has had a turn for too long."
        if not any(map(Seat.is_called, seats)):
            seats[0].page.wait_for_timeout(100)


class Seat:
    """A person whose page shows a table."""

    def __init__(self, person):
        self.person, self.page = person, person.page
        self.page.wait_for_selector("#table[data-version]")
        self.muted = person.muted_warnings
        self.route = f"matches/{re.search(r'/tables/([^/]+)/', self.page.url)[1]}/"

    def match(self):
        return self.person.get(self.route)

    def is_called(self):
        """The page says that it is this seat's turn, or that the game is over."""
        return self.page.evaluate(
            "!!document.querySelector('#table[data-turn=mine], #ending:not([hidden])')"
        )

    def wait_until(self, condition):
        """The match, once it meets the condition and the page shows it."""
        deadline = time.monotonic() + STALL_SECONDS
        while not condition(match := self.match()):
            assert time.monotonic() < deadline, f"Still waiting, at: {match['prompt']}"
            self.page.wait_for_timeout(50)
        self.catch_up(match)
        return match

    def wait_for_turn(self):
        """The match, once it waits for this seat or is over."""
        return self.wait_until(lambda now: now["seat"] in now["to_act"] or not now["to_act"])

    def catch_up(self, match):
        self._wait_for_table("version", match["version"])

    def wait_for_answer(self, match):
        """Wait until the page shows this seat's next move or undo after `match`."""
        self._wait_for_table("step", match["step"] + 1)

    def _wait_for_table(self, counter, least):
        self.page.evaluate(
            """([counter, least, seconds]) => new Promise((resolve, reject) => {
                const table = document.getElementById("table");
                const look = () => {
                    const there = Number(table.dataset[counter]) >= least;
                    if (!there || table.matches(".sending")) return;
                    watch.disconnect();
                    clearTimeout(timer);
                    resolve();
                };
                const watch = new MutationObserver(look);
                const timer = setTimeout(reject, seconds * 1000, `No ${counter} ${least}.`);
                watch.observe(table, { attributes: true });
                look();
            })""",
            [counter, least, STALL_SECONDS],
        )

    def thing(self, name):
        """The piece of that name, if it is on show and takes a click."""
        return self.page.locator(f"#board [data-pick][data-thing={quoted(name)}]:visible").first

    def play(self, offer, match):
        """Make one of the match's moves as a player would, with the mouse."""
        self.catch_up(match)
        button = f"[data-offer={quoted(offer['id'])}]"
        if offer["tray"] and self._use_tray(button, offer["tray"]):
            clicks = None
        else:
            clicks = offer["clicks"]
            for name in clicks:
                if not self.thing(name).count():
                    break
                self._click_piece(self.thing(name))
        if clicks is not None and self.is_choosing(match):
            self._click_piece(self.page.locator(f"#offers {button}"))
        if self._is_asked(offer):
            self.page.check("#confirm-mute")
            self.page.click("#confirm [value=yes]")
        self.wait_for_answer(match)

    def _is_asked(self, offer):
        """Whether to expect a warning. Each is muted when it first comes, as that is quicker."""
        is_new = offer["confirm"] and offer["confirm"] not in self.muted
        self.muted.add(offer["confirm"])
        return is_new

    def _use_tray(self, button, heading):
        """Click the offer's entry. False if that only lit its things on the table."""
        entry = self.page.locator(f"#tray {button}")
        listed = entry.count() > 0
        if not listed:
            entry = self.page.locator(f"#tray [data-action=tray][value={quoted(heading)}]")
        self.page.click("#tray > summary")
        if not entry.is_visible():
            self.page.click(f"#tray [data-key={quoted(heading)}] > summary")
        entry.click()
        return listed

    def _click_piece(self, piece):
        """Pieces may nest, so find a spot where the click goes to this one."""
        spot = piece.evaluate(
            """(piece) => {
                piece.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = piece.getBoundingClientRect();
                const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
                const spots = shares.flatMap((down) =>
                    shares.map((along) => [x + width * along, y + height * down]));
                return spots.find((spot) =>
                    document.elementFromPoint(...spot)?.closest("[data-pick], button") === piece);
            }"""
        )
        assert spot, f"{piece} is covered."
        self.page.mouse.click(*spot)

    def is_choosing(self, match):
        """No move since `match` has been sent, or is waiting to be confirmed."""
        return self.page.locator(
            f"#table[data-step='{match['step']}']:not(.sending, :has(~ dialog[open]))"
        ).count()

    def expect_ending(self):
        expect(self.page.locator("#ending tfoot")).to_contain_text("Total")


class KeyboardSeat(Seat):
    """A person with no mouse, who must never find that focus has been dropped."""

    def __init__(self, person):
        super().__init__(person)
        self._press_until("Tab", "#table *")

    def play(self, offer, match):
        self.catch_up(match)
        assert self._has_focus("#table *")
        button = f"[data-offer={quoted(offer['id'])}]"
        if offer["tray"]:
            self._choose("Tab", "#tray > summary")
            if not self.page.is_visible(f"#tray {button}"):
                self._choose("Tab", f"#tray [data-key={quoted(offer['tray'])}] > summary")
            self._choose("Tab", button)
        else:
            for name in offer["clicks"]:
                self._choose("n", f"[data-thing={quoted(name)}]")
            if self.is_choosing(match):
                self._choose("n", button)
        if self._is_asked(offer):
            self._press_until("Shift+Tab", "#confirm-mute")
            self.page.keyboard.press("Space")
            self._choose("Tab", "#confirm [value=yes]")
        self.wait_for_answer(match)

    def _choose(self, key, selector):
        self._press_until(key, selector)
        self.page.keyboard.press("Enter")

    def _press_until(self, key, selector):
        for _ in range(MOST_PRESSES):
            if self._has_focus(selector):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reaches {selector}.")

    def _has_focus(self, selector):
        return self.page.evaluate(
            "(selector) => document.activeElement.matches(selector)", selector
        )


def quoted(text):
    return json.dumps(text, ensure_ascii=False)
