"""Lists the site's routes, and reads the rules for them."""

import re

from django.urls import get_resolver

from tests.portal.security import rules

PARAMETER = re.compile(r"\(\?P<\w+>[^)]*\)|<[^>]+>")


def routes_in(patterns=None, prefix="/"):
    """Each once. The admin guards all of its own alike, so they count as one."""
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
    for prefix, book in (("", rules.PAGES), ("/api/v1/", rules.API)):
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
