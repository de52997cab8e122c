"""Lists the site's routes, and reads the rules for them."""

import re

from django.urls import get_resolver

from tests.portal.security import features, rules

PARAMETER = re.compile(r"\(\?P<\w+>[^)]*\)|<[^>]+>")


def routes_in(patterns=None, prefix="/"):
    """Every route once. The admin's routes share one permission check, so they count as one."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + PARAMETER.sub("*", str(each.pattern)).strip("^$")
        if hasattr(each, "url_patterns") and route != "/admin/":
            found |= routes_in(each.url_patterns, route)
        else:
            found[route] = each
    return found


def stated():
    """Who may use each route, by method."""
    found = {}
    books = [("", book) for book in (rules.PAGES, *features.defined("PAGES"))]
    books += [("/api/v1/", book) for book in (rules.API, *features.defined("API"))]
    for prefix, book in books:
        for who, text in book.items():
            for methods, *words in map(str.split, text.strip().splitlines()):
                for route in (prefix + r.removeprefix("./") for w in words for r in expand(w)):
                    for method in methods.split(","):
                        assert method not in found.setdefault(route, {}), f"Twice: {route}"
                        found[route][method] = who
    return found


def expand(word):
    """a/{b,c}/ is a/b/ and a/c/."""
    before, choices, after = re.fullmatch(r"([^{]*)\{?([^}]*)\}?(.*)", word).groups()
    return [before + choice + after for choice in choices.split(",")]
