import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.faults.evening import ENTRANTS, Evening


@pytest.fixture(scope="module")
def tokens(site):
    return site.tokens(*ENTRANTS, "ed", "flo")


@pytest.fixture
def evening(browser, site, tokens):  # noqa: F811
    said_before = len(site.output())
    with browser.new_context() as context, Evening(site, tokens, context.new_page()) as evening:
        yield evening
    print(site.output()[said_before:])
