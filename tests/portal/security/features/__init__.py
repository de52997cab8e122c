"""One module for each feature, which adds its routes to the access tests.

A module may define any of these:

- `PAGES` and `API`: who may use its routes, written as in `rules.py`.
- `furnish(world)`: creates the things that its routes act on.
- `named(world, route, method)`: maps the path segment before a * to the id that replaces it.
- `body(world, route)`: more fields for a valid request body.
- `secrets(world)`: more names and ids that an outsider of a private world must never see.
"""

from importlib import import_module
from pkgutil import iter_modules

FEATURES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]


def defined(name):
    return [getattr(feature, name) for feature in FEATURES if hasattr(feature, name)]
