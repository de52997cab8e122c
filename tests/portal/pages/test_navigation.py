import pytest

from portal.pages.context_processors import navigation


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", ["/"]),
        ("/players/ann/versus/", ["/players/"]),
        ("/clubs/roses/members/", ["/clubs/"]),
        ("/competitions/abc/log/", ["/clubs/"]),
        ("/fixtures/abc/", ["/clubs/"]),
        ("/settings/", []),
    ],
)
def test_a_page_highlights_its_section(rf, path, current):
    links = navigation(rf.get(path))["navigation"]
    assert [link["url"] for link in links if link["current"]] == current


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/", ""),
        ("/clubs/?q=a", "?next=%2Fclubs%2F%3Fq%3Da"),
        ("/accounts/signup/", ""),
        ("/accounts/signup/?next=/solo/", "?next=%2Fsolo%2F"),
    ],
)
def test_signing_in_returns_to_the_page_before(rf, path, query):
    assert navigation(rf.get(path))["return_here"] == query
