"""Rosalie's turns, and the differences between two estates, in words."""

from collections.abc import Sequence

from bots.analysis.analyst import Contrast
from bots.rosalie.analysis.lines import at_action, tried
from bots.rosalie.value import opening
from engine import Move
from games.rosalie.rules.actions import FIRST_STEPS
from games.rosalie.rules.gains import CATEGORIES
from games.rosalie.rules.scoring import final_scoring
from games.rosalie.table import Table
from games.rosalie.terms import BASICS, HYBRIDS, LOAN, RESOURCES, UNIQUE_FEATURES, Phase
from games.rosalie.words.labels import label
from games.rosalie.words.names import FEATURE_NAMES, GOOD_NAMES, listed

SOURCES = CATEGORIES | {
    "show": "sales",
    "abilities": "abilities",
    "income": "income",
    "events": "events",
    "bonuses": "bonuses",
    "fragrances": "fragrance sets",
    "awards": "the Award Track",
    "gardeners": "the bonus for hiring every Gardener",
    "withered": "less withering",
    "debt": "less Debt",
    "leftovers": "leftover Coins",
}
KINDS = {
    Phase.SETUP: "Set-up",
    Phase.CARE: "Care and Contracts",
    Phase.SHOW: "Flower Show",
    Phase.INCOME: "Income",
}
DETAILS = frozenset(
    {"end", "done", "skip", "row", "plant", "take", "pay", "nudge", "harvest", "trade"}
    | {"plan-suggested", "add", "remove", "robot", "recall", "light", "unlight", "spare"}
    | {"rearrange", "accept"}
)
"""The kinds of move that only serve another. A swap is told, or a sale would look impossible."""
NAMES = GOOD_NAMES | {
    "hybrid": ("Hybrid", "Hybrids"),
    "basic": ("Basic Flower", "Basic Flowers"),
    "seedling": ("seedling", "seedlings"),
    "hired": ("hired Gardener", "hired Gardeners"),
    "feature": ("Garden Feature", "Garden Features"),
    "plot": ("plot", "plots"),
    "greenhouse": ("Greenhouse", "Greenhouses"),
    "contract": ("Contract", "Contracts"),
    "skill": ("ability", "abilities"),
    "research": ("space on the Research track", "spaces on the Research track"),
    "hybrid_tile": ("Hybrid tile", "Hybrid tiles"),
    "basic_tile": ("Basic tile", "Basic tiles"),
}
MOST_THINGS = 3
SURE = 0.9
"""The share of samples in which a flower is saved, above which it needs no "probably"."""


def kind(table: Table, moves: Sequence[Move]) -> str:
    for move in moves:
        if move.kind in ("act", "copy"):
            return str(move.args[0]).title()
        if move.kind in ("research", "collect"):
            return "Research"
    return KINDS.get(table.phase, "Present")


def phrases(table: Table, seat: int, moves: Sequence[Move], brief: bool) -> list[str]:
    said, previous = [], ""
    for move in moves:
        table = table if move.kind == "row" else at_action(table, seat)
        text = label(table, table.estates[seat], move).text
        table = tried(table, seat, [move])
        is_detail, previous = move.kind in DETAILS or previous == "accept", move.kind
        match move.parts:
            case "act" | "repeat", "hire":
                text = "Hire a Gardener"
            case "act" | "repeat", row:
                is_detail = table.estates[seat].steps[-1] == FIRST_STEPS[row]
            case "build", feature, _ if brief:
                text = f"Build the {FEATURE_NAMES[feature]}"
                if feature in UNIQUE_FEATURES:
                    text += f" ({table.estates[seat].card_for(feature).name})"
        if not (brief and is_detail):
            said.append(text)
    return said


def contrast(table: Table, other: Table, seat: int, spared: float, more: str) -> Contrast:
    found = Contrast([], [])
    if not table.round:
        if not more:
            return found
        table, other = opening(table, seat), opening(other, seat)
        if kept := _cards_only_in(table, other, seat):
            found.gains.append(f"gives you {kept} instead of {_cards_only_in(other, table, seat)}")
    own, theirs = _holdings(table, seat), _holdings(other, seat)
    change = {what: own[what] - theirs[what] for what in own}
    if roses := int(abs(spared) + 0.4):
        hedge = "" if abs(spared) >= SURE * roses else "probably "
        flowers = f"{roses}{more * (spared < 0)} rose{'s' * (roses > 1)}"
        if spared > 0:
            found.gains.append(f"{hedge}saves {flowers} from withering this round")
        else:
            found.costs.append(f"{hedge}lets {flowers} wither this round")
    borrowed = _without_loans(change)
    bills = {what: change.pop(what) for what in ("debt", "interest")}
    coins, staff = change.pop("coins"), change.pop("gardener")
    if spent := _amounts({"coins": -coins} | bills, more):
        found.costs.append(f"costs {spent}{borrowed}")
    if saved := _amounts({what: -count for what, count in bills.items()}, ""):
        found.gains.append(f"{'saves' if more else 'repays'} {saved}")
    if staff > 0 and table.phase is Phase.ACTIONS:
        found.gains.append(f"leaves {_amounts({'gardener': staff}, ' more')} for care")
    if lacking := _amounts({what: -count for what, count in change.items()}, "", MOST_THINGS - 1):
        found.costs.append(f"{'gives up' if more else 'uses'} {lacking}")
    if brought := _amounts(change, more, MOST_THINGS):
        found.gains.append(f"brings {brought}")
    if coins > 0:
        found.gains.append(f"leaves you {_amounts({'coins': coins}, '')} richer")
    return found


def _cards_only_in(table: Table, other: Table, seat: int) -> str:
    cards, others = table.estates[seat].cards, other.estates[seat].cards
    return listed([card.name for card in cards if card not in others])


def _without_loans(change: dict[str, int]) -> str:
    """Turn the loans that paid for a turn back into its price, and return the words for them."""
    loans = min(change.pop("loans"), change["debt"])
    if loans <= 0 or change["coins"] >= LOAN * loans:
        return ""
    change["coins"] -= LOAN * loans
    change["debt"] -= loans
    return " (with a loan)" if loans == 1 else f" (with {loans} loans)"


def _holdings(table: Table, seat: int) -> dict[str, int]:
    """What is most worth a mention comes first."""
    estate = table.estates[seat]
    by_features = sum(vp for kind, _, vp in final_scoring(table, estate) if kind == "features")
    hybrids = sum(flower.hybrid for flower in estate.flowers)
    return {
        "loans": estate.loans,
        "coins": estate.coins,
        "debt": estate.debt,
        "interest": estate.interest,
        "gardener": estate.gardeners + estate.recruits,
        "vp": estate.vp + by_features,
        "hybrid": hybrids,
        "skill": len(estate.abilities),
        "hired": estate.hired,
        "feature": len(estate.built),
        "contract": sum(map(len, estate.contracts)),
        "basic": len(estate.flowers) - hybrids,
        "seedling": sum(map(len, estate.seedlings)),
        "robot": estate.robots,
        "plot": len(estate.garden),
        "greenhouse": len(estate.greenhouses),
        "research": table.markers[seat][0],
        "award": estate.award,
        "charm": estate.charm,
        "hybrid_tile": sum(estate.stock[colour] for colour in HYBRIDS),
        "basic_tile": sum(estate.stock[colour] for colour in BASICS),
        **{good: estate.stock[good] for good in RESOURCES},
    }


def _amounts(counts: dict[str, int], more: str, most: int | None = None) -> str:
    """The first few of those that are positive."""
    parts = [f"{n}{more} {NAMES[what][n != 1]}" for what, n in counts.items() if n > 0]
    return listed(parts[:most])
