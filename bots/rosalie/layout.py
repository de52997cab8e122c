"""Where flowers and features are best put. These choices are too many to search."""

from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from games.rosalie.box import Flower
from games.rosalie.garden import HEIGHT, PLOTS, SITES
from games.rosalie.rules.planting import open_plots
from games.rosalie.table import Estate
from games.rosalie.terms import UNIQUE_FEATURES

Features: TypeAlias = tuple[str | None, ...]

LIKELY_SITES = [site for site in SITES if site.name in ("s1c2", "s2c2", "s1c3", "s2c3")]
LIKELY_VIEWS = [sum(plot in site.plots for site in LIKELY_SITES) for plot in range(len(PLOTS))]


@lru_cache(maxsize=4096)
def views(features: Features) -> list[int]:
    """How many times each plot's flower scores."""
    counts = [0] * len(PLOTS)
    for site, feature in zip(SITES, features, strict=False):
        if site.special and feature in UNIQUE_FEATURES:
            for plot in site.plots:
                counts[plot] += 1
    return counts


@lru_cache(maxsize=4096)
def expected_views(features: Features) -> list[float]:
    """The same, with a share for the unique features still to be built."""
    unbuilt = sum(feature not in features for feature in UNIQUE_FEATURES) / len(UNIQUE_FEATURES)
    return [
        now + unbuilt * 0.8 * then for now, then in zip(views(features), LIKELY_VIEWS, strict=True)
    ]


def best_plots(estate: Estate, flower: Flower, fine: float) -> list[int]:
    """An empty plot; or, in a full garden, one or two whose flowers would be least missed.

    A flower worth less than `fine` leaves the plots that score most often to others.
    """
    seen, plots = expected_views(estate.features), open_plots(estate)
    if None in estate.garden:
        merit, glass = flower.vp - fine, () if flower.two_season else estate.greenhouses
        return [max(plots, key=lambda plot: merit * seen[plot] + 2 * (plot // HEIGHT in glass))]
    planted = estate.flowers
    scents = [old.fragrance for old in planted]
    gains = [
        (flower.vp - old.vp) * times - old.charm + old.care - 5 * old.hybrid
        for old, times in zip(planted, seen, strict=True)
    ]
    spare = [p for p in plots if scents[p] == flower.fragrance or scents.count(scents[p]) > 3]
    return sorted({max(among, key=gains.__getitem__) for among in (plots, spare) if among})


def site_worth(estate: Estate, site: int, empty_plot: float) -> float:
    """What a unique feature would score there, with so many VP expected of an empty plot."""
    if not SITES[site].special:
        return 0
    garden = estate.garden
    return sum([flower.vp if (flower := garden[p]) else empty_plot for p in SITES[site].plots])


def empty_sites(estate: Estate, empty_plot: float) -> list[int]:
    """From the worst for a unique feature, which suits a mill, to the best."""
    empty = [site for site, feature in enumerate(estate.features) if not feature]
    return sorted(empty, key=lambda site: site_worth(estate, site, empty_plot))


def best_flower_exchange(estate: Estate) -> tuple[float, int, int]:
    """The most VP that moving or swapping flowers gains, and the two plots."""
    seen = views(estate.features)
    vp = [flower.vp if flower else 0 for flower in estate.garden]
    pairs = combinations(range(len(vp)), 2)
    return max([((seen[a] - seen[b]) * (vp[b] - vp[a]), a, b) for a, b in pairs])


def best_feature_exchange(estate: Estate) -> tuple[float, int, int]:
    """The same for features and their sites."""
    worth = [site_worth(estate, site, 0) for site in range(len(estate.features))]
    unique = [feature in UNIQUE_FEATURES for feature in estate.features]
    pairs = combinations(range(len(worth)), 2)
    return max([((unique[a] - unique[b]) * (worth[b] - worth[a]), a, b) for a, b in pairs])
