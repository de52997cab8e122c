"""What a seat could still pay after Free Actions, so that it is asked only if it might.

The answers may err towards yes, which costs a click, and never towards no.
"""

from games.rosalie.box import Needs
from games.rosalie.table import Estate, Table
from games.rosalie.terms import (
    BASICS,
    ELECTRICITY,
    GRAFT,
    HYBRIDS,
    RESOURCES,
    SHOVEL,
    SUPPLIES_PRICE,
    WAND,
    Phase,
)

TRADE_SIZE = 3


def obtainable(estate: Estate, resource: str) -> int:
    """How many of a resource the seat could have after trading in all its others."""
    stock = estate.stock
    others = stock[SHOVEL] + stock[ELECTRICITY] + stock[WAND] + stock[GRAFT] - stock[resource]
    return stock[resource] + others // TRADE_SIZE


def can_fetch_supplies(estate: Estate) -> bool:
    return estate.gardeners > 0 and estate.can_pay(SUPPLIES_PRICE)


def could_get(table: Table, estate: Estate, resource: str) -> bool:
    """Whether the seat has a resource, or could get it by Free Actions.

    In its own turn it can also send for supplies, or hasten a seedling that brings Resources.
    """
    if obtainable(estate, resource):
        return True
    if table.phase is not Phase.ACTIONS:
        return False
    return can_fetch_supplies(estate) or any(
        estate.stock[GRAFT] >= tier and not flower.bonus.keys().isdisjoint((*RESOURCES, "resource"))
        for tier, slot in enumerate(estate.seedlings, 1)
        for flower in slot
    )


def harvests(estate: Estate, hybrid: bool) -> tuple[list[str], int]:
    """The colours of the Hybrid or Basic flowers not yet harvested, and how many could be."""
    tokens = obtainable(estate, WAND if hybrid else GRAFT)
    if not tokens:
        return [], 0
    colours = [
        flower.colour
        for flower in estate.garden
        if flower and flower.hybrid == hybrid and flower not in estate.harvested
    ]
    return colours, min(tokens, len(colours))


def most_tiles(estate: Estate, hybrid: bool) -> int:
    stock = estate.stock
    return sum([stock[c] for c in (HYBRIDS if hybrid else BASICS)]) + harvests(estate, hybrid)[1]


def within_reach(estate: Estate, needs: Needs, wilds: int = 0) -> bool:
    spare = 0
    for hybrid, colours in ((False, BASICS), (True, HYBRIDS)):
        growing, picks = harvests(estate, hybrid)
        left = sum([estate.stock[colour] for colour in colours]) + picks
        missing = grown = 0
        for colour, count in needs:
            if colour in colours:
                left -= count
                short = max(0, count - estate.stock[colour])
                missing += short
                grown += min(short, growing.count(colour))
        # Each tile that can be neither found nor grown is swapped for, at the loss of one more.
        left -= missing - min(grown, picks)
        if left < 0:
            return False
        spare += left
    return spare >= wilds
