"""The garden's geometry: three rows of flower plots in up to four columns.

Features stand on sites at the plots' corners, along the left edge of each column::

             nc2      nc3      nc4
        r1c1     r1c2     r1c3     r1c4
    s1c1     s1c2     s1c3     s1c4
        r2c1     r2c2     r2c3     r2c4
    s2c1     s2c2     s2c3     s2c4
        r3c1     r3c2     r3c3     r3c4

Plots and sites are numbered column by column, so a new Garden Board only adds to the end.
"""

from typing import NamedTuple

HEIGHT = 3
MAX_COLUMNS = 4

PLOTS = tuple(f"r{row + 1}c{column + 1}" for column in range(MAX_COLUMNS) for row in range(HEIGHT))
PLOT_NUMBERS = {name: number for number, name in enumerate(PLOTS)}


class Site(NamedTuple):
    name: str
    special: bool
    plots: tuple[int, ...]
    """The flower plots that it touches."""


def _site(seam: int, column: int) -> Site:
    """The site above row `seam`, at the left edge of a column."""
    name = f"s{seam}c{column + 1}" if seam else f"nc{column + 1}"
    touched = [(c, r) for c in (column - 1, column) for r in (seam - 1, seam) if min(c, r) >= 0]
    return Site(name, seam > 0, tuple(c * HEIGHT + r for c, r in touched))


SITES = tuple(
    _site(seam, column) for column in range(MAX_COLUMNS) for seam in range(HEIGHT) if seam or column
)
SITE_NUMBERS = {site.name: number for number, site in enumerate(SITES)}

VERTICAL_PAIRS = tuple((plot, plot + 1) for plot in range(len(PLOTS)) if (plot + 1) % HEIGHT)
HORIZONTAL_PAIRS = tuple((plot, plot + HEIGHT) for plot in range(len(PLOTS) - HEIGHT))
