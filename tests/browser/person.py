"""One person's browser."""

import re

from axe_playwright_python.sync_playwright import Axe

PASSWORD = "a rose by any other name"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
# Preloading fetches imported style sheets from the wrong address, which shows as a console error.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
# htmx logs these when the browser drops the requests of a page that is being left.
# A request that really fails also logs htmx:sendError, htmx:timeout or its status.
LEFT_THE_PAGE = ("htmx:afterRequest", "htmx:sendAbort")


class Person:
    def __init__(self, context):
        self.name = None
        self.muted_warnings = set()
        self.errors = []
        self.allowed_errors = []
        """Patterns of console errors that the test brings about on purpose."""
        context.on("weberror", lambda thrown: self.errors.append(thrown.error.stack))
        context.on("console", self._note)
        self.page = context.new_page()

    def _note(self, message):
        if message.type == "error" and not message.text.startswith(LEFT_THE_PAGE):
            self.errors.append(f"{message.text} ({message.location['url']})")

    def unexpected_errors(self):
        return [
            error
            for error in self.errors
            if not any(re.search(pattern, error) for pattern in self.allowed_errors)
        ]

    def sign_up(self, name):
        self.page.goto("/accounts/signup/")
        self.page.fill("[name=username]", name)
        self.page.fill("[name=password1]", PASSWORD)
        self.page.fill("[name=password2]", PASSWORD)
        self.page.click("main form button")
        self.page.wait_for_url("/")
        self.name = name

    def sign_up_unseen(self, name):
        """Send the same form without drawing any page, which is much quicker."""
        request = self.page.request
        request.get("/accounts/signup/")
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        answer = request.post("/accounts/signup/", form=form, headers=self._csrf(), max_redirects=0)
        assert answer.status == 302, answer.text()
        self.name = name

    def get(self, route):
        """Read from /api/v1/ as this person."""
        return self._answer(self.page.request.get(f"/api/v1/{route}"))

    def post(self, route, **body):
        headers = self._csrf() | {"Content-Type": "application/json"}
        return self._answer(self.page.request.post(f"/api/v1/{route}", data=body, headers=headers))

    def _csrf(self):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        return {"X-CSRFToken": cookies["csrftoken"]}

    @staticmethod
    def _answer(response):
        assert response.ok, f"{response.url}: {response.status} {response.text()}"
        return response.json()

    def scrolls_sideways(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )

    def accessibility_faults(self):
        """What axe-core finds serious or critical on the page."""
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in Axe().run(self.page, options=AXE_OPTIONS).response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
