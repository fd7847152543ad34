"""Lays out a line chart for the template games/chart.html, which draws it as SVG."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 48, 405, 10, 180


class ChartLine(NamedTuple):
    """`band` holds (x, low, high)."""

    name: str
    points: Sequence[tuple[float, float]]
    band: Sequence[tuple[float, float, float]] = ()


def _ticks(values: Sequence[float]) -> list[int]:
    """At most six or so round numbers that span the values."""
    low, high = min(values), max(max(values), min(values) + 1)
    step = next(n * 10**power for power in range(10) for n in (1, 2, 5) if n * 10**power * 5 >= high - low)
    return list(range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step))


def chart(lines: Sequence[ChartLine], title: str, across: str) -> dict[str, Any]:
    xs = _ticks([x for line in lines for x, _ in line.points])
    ys = _ticks([y for line in lines for _, *heights in (*line.points, *line.band) for y in heights])

    def at_x(x: float) -> int:
        return round(LEFT + (x - xs[0]) / (xs[-1] - xs[0]) * (RIGHT - LEFT))

    def at_y(y: float) -> int:
        return round(BOTTOM - (y - ys[0]) / (ys[-1] - ys[0]) * (BOTTOM - TOP))

    def path(points: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{at_x(x)},{at_y(y)}" for x, y in points)

    def band(line: ChartLine) -> str:
        return path(
            [*((x, low) for x, low, _ in line.band), *((x, high) for x, _, high in reversed(line.band))]
        )

    return {
        "title": title,
        "across": across,
        "xs": [(x, at_x(x)) for x in xs],
        "ys": [(y, at_y(y)) for y in ys],
        "lines": [{"name": line.name, "points": path(line.points), "band": band(line)} for line in lines],
    }
