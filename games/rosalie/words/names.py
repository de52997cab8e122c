"""Names for things, and lists of them in plain English."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.rosalie.terms import COLOURS, FEATURES, Bonus

GOOD_NAMES = {
    **{colour: (f"{colour} tile", f"{colour} tiles") for colour in COLOURS},
    "any": ("tile of any colour", "tiles of any colour"),
    "shovel": ("Shovel", "Shovels"),
    "electricity": ("Electricity", "Electricity"),
    "wand": ("Pollination Wand", "Pollination Wands"),
    "graft": ("Graft", "Grafts"),
    "coins": ("Coin", "Coins"),
    "vp": ("VP", "VP"),
    "charm": ("Charm", "Charm"),
    "gardener": ("Gardener", "Gardeners"),
    "award": ("Award", "Awards"),
    "robot": ("Robot", "Robots"),
    "debt": ("Debt", "Debt"),
    "interest": ("Interest", "Interest"),
    "repay_interest": ("Interest repaid", "Interest repaid"),
    "automation": ("Automation step", "Automation steps"),
    "basic_tile": ("Basic tile of your choice", "Basic tiles of your choice"),
    "hybrid_tile": ("Hybrid tile of your choice", "Hybrid tiles of your choice"),
    "resource": ("Resource of your choice", "Resources of your choice"),
    "basic_flower": ("free Basic Flower", "free Basic Flowers"),
}
FEATURE_NAMES = {feature: feature.title() for feature in FEATURES} | {"arch": "Flower Arch"}


def listed(parts: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def amounts(bonus: Bonus) -> str:
    """Such as "3 Coins and 1 Graft"."""
    return listed([f"{n} {GOOD_NAMES[what][n != 1]}" for what, n in bonus.items() if n])


def goods(names: Iterable[str]) -> str:
    return amounts(Counter(names))


def plot_name(plot: str) -> str:
    return f"row {plot[1]}, column {plot[3]}"


def site_name(site: str) -> str:
    place = {"n": "top", "s1": "upper", "s2": "lower"}[site[:-2]]
    return f"the {place} site of column {site[-1]}"
