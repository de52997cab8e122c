"""Final scoring."""

from collections import Counter
from collections.abc import Iterator

from engine import Points, Result
from engine.results import places_by
from games.rosalie.counts import banded, fragrance_sets
from games.rosalie.garden import SITES
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.table import Estate, Table
from games.rosalie.terms import JOB_FAIR, UNIQUE_FEATURES
from games.rosalie.words.names import FEATURE_NAMES

FRAGRANCE_VP = {1: 5, 2: 10, 3: 35}
AWARD_TRACK_VP = 8
FULL_STAFF_VP = 5
WITHERED_VP = -7
DEBT_VP = -15
INTEREST_VP = -3
COINS_PER_VP = 10


def breakdown(table: Table, estate: Estate) -> dict[str, int]:
    """The seat's score by category, were the game to end now."""
    points = dict.fromkeys(CATEGORIES, 0) | estate.earned
    for category, _, vp in final_scoring(table, estate):
        points[category] += vp
    return points


def final_scoring(table: Table, estate: Estate) -> Iterator[tuple[str, str, int]]:
    """What the end of the game adds to the VP won in play: each category, source and amount."""
    for contract in estate.contracts[-1]:
        yield "contracts", contract.name, contract.vp
    for site, feature in zip(SITES, estate.features, strict=False):
        if feature in UNIQUE_FEATURES and site.special:
            for plot in site.plots:
                if flower := estate.garden[plot]:
                    yield "features", f"{flower.name} by the {FEATURE_NAMES[feature]}", flower.vp
    for ability in estate.abilities:
        if vp := ability.final_vp(estate):
            yield "abilities", ability.name, vp
    if sets := fragrance_sets(estate):
        yield "fragrances", "sets of all four fragrances", banded(sets, FRAGRANCE_VP)
    if estate.award == table.box.values.award.end:
        yield "awards", "the end of the Award Track", AWARD_TRACK_VP
    if estate.hired == JOB_FAIR:
        yield "gardeners", "an empty Job Fair", FULL_STAFF_VP
    for flower in estate.withered:
        yield "withered", flower.name, WITHERED_VP
    yield "debt", "unpaid Debt", DEBT_VP * estate.debt
    yield "debt", "unpaid Interest", INTEREST_VP * estate.interest
    leftovers = estate.coins + sum(estate.stock.values())
    yield "leftovers", "Coins, tiles and Resources", leftovers // COINS_PER_VP


def trace(table: Table, estate: Estate) -> list[Points]:
    """Every point of `breakdown`, with its source, in the order of scoring."""
    untraced = Counter(estate.earned)
    for _, category, _, vp in estate.ledger:
        untraced[category] -= vp
    entries = [
        *(Points(0, category, "earlier play", vp) for category, vp in untraced.items()),
        *(Points(*entry) for entry in estate.ledger),
        *(Points(None, *entry) for entry in final_scoring(table, estate)),
    ]
    return [entry for entry in entries if entry.points]


def final_result(table: Table) -> Result:
    estates = table.estates
    breakdowns = tuple(breakdown(table, estate) for estate in estates)
    scores = tuple(sum(points.values()) for points in breakdowns)
    return Result(
        scores=scores,
        places=places_by([(scores[e.seat], -table.order.index(e.seat)) for e in estates]),
        breakdown=breakdowns,
        characters=tuple(estate.character for estate in estates),
        traits=tuple(tuple(card.id for card in estate.cards) for estate in estates),
        positions=tuple((estate.seat - table.start_player) % len(estates) for estate in estates),
        progress=tuple(estate.progress for estate in estates),
    )
