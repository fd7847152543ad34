"""95% confidence intervals for a share and for a mean."""

import math
from collections.abc import Sequence

Z = 1.9599639845400536  # 97.5% of the normal distribution lies below it
# Student's t by degrees of freedom, where the series in `_student` is not yet right to two decimals.
FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}

Interval = tuple[float, float]


def share_interval(successes: float, trials: int) -> Interval:
    """Wilson's interval, which stays honest at 0% and 100%."""
    centre = successes + Z**2 / 2
    spread = Z * math.sqrt(successes * (trials - successes) / trials + Z**2 / 4)
    scale = trials + Z**2
    return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


def mean_interval(values: Sequence[float]) -> Interval | None:
    """Student's interval. One value has none."""
    if len(values) < 2:
        return None
    mean = math.fsum(values) / len(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1)
    spread = _student(len(values) - 1) * math.sqrt(variance / len(values))
    return mean - spread, mean + spread


def _student(freedom: int) -> float:
    if freedom in FEW:
        return FEW[freedom]
    # The Cornish-Fisher expansion about the normal quantile.
    first = (Z**3 + Z) / 4
    second = (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96
    third = (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + first / freedom + second / freedom**2 + third / freedom**3
