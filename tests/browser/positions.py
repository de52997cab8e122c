"""Starts a browser test from a late position, without playing up to it through the site."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import msgspec

from games import get_game
from games.rosalie.garden import PLOTS
from games.rosalie.terms import FEATURES, GOODS
from tests.browser.seat import Seat

LIKED = ("complete", "sell", "act", "buy", "attract", "plant", "end", "done")


def lay_out(site, seat, state):
    """Replace the game at a table of people with `state`, and open the page again."""
    path = site.folder / "data/rosarium.sqlite3"
    with closing(sqlite3.connect(path, timeout=30)) as database, database:
        database.execute(
            "UPDATE matches_match SET snapshot = ?, version = version + 1 WHERE public_id = ?",
            [msgspec.json.encode(state.dump()).decode(), seat.route.split("/")[1]],
        )
    seat.page.reload()
    return Seat(seat.person)


def positions(name, seed=0):
    """Each position of a plainly played game of four in which seat 0 is waited for."""
    game, rng = get_game(name), Random(seed)
    state = game.new(4, seed, edition=game.newest_edition)
    while waiting := state.to_act():
        if waiting[0] == 0:
            yield state.copy()
        offers = [offer for offer in state.guide(waiting[0]).offers if not offer.tray]
        liked = [[each for each in offers if each.id.split()[0] == kind] for kind in LIKED]
        suggested = [offer for offer in offers if offer.suggested]
        state.apply(waiting[0], rng.choice(next(filter(None, [suggested, *liked, offers]))).id)


def with_the_fullest_estate(state):
    """Give seat 0 of a game of Rosalie twelve flowers, every feature, and plenty of everything."""
    table, estate = state.table, state.table.estates[0]
    longest = sorted(table.box.flowers.values(), key=lambda flower: -len(flower.name))
    estate.garden = tuple(longest[: len(PLOTS)])
    estate.seedlings = (tuple(longest[12:15]), tuple(longest[15:18]))
    estate.features = (*Counter(FEATURES).elements(), None)
    estate.greenhouses = (0, 1, 2, 3)
    contracts = list(table.box.contracts.values())
    estate.contracts = tuple(tuple(contracts[start : start + 3]) for start in (0, 3, 6, 9))
    estate.stock = dict.fromkeys(GOODS, 10)
    estate.coins, estate.debt, estate.earned = 120, 10, {"bonuses": 300}
    state.refresh()
    return state
