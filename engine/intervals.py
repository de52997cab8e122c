"""How far a measured share can be trusted."""

from math import sqrt
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The Wilson 95% interval of a share. A shared win may count as part of a success."""
    if not 0 <= successes <= trials:
        raise ValueError(f"There cannot be {successes} successes in {trials} trials.")
    if not trials:
        return 0.0, 1.0
    centre = successes + Z95**2 / 2
    spread = Z95 * sqrt(successes * (trials - successes) / trials + Z95**2 / 4)
    scale = trials + Z95**2
    low = 0.0 if successes == 0 else (centre - spread) / scale
    high = 1.0 if successes == trials else (centre + spread) / scale
    return low, high
