"""What a position is worth, and what follows from that: luck, chances of winning and turning points."""

from engine.evaluation.course import TurningPoint, chances_along, turning_points
from engine.evaluation.forecast import expected_margin, public_chance, win_chance
from engine.evaluation.luck import luck_by_deal, with_luck

__all__ = [
    "TurningPoint",
    "chances_along",
    "expected_margin",
    "luck_by_deal",
    "public_chance",
    "turning_points",
    "win_chance",
    "with_luck",
]
