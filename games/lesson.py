"""The guided first deal."""

from typing import Any

# Following the guide, a learner takes, pushes, opens, lays off and swaps, in that order, and goes out.
DECK = """
    7S 8S 7H TH 5S 8H 2H 6S KS 4S KD KC 3S 8C KC AD 3H 6C 8S 9S QC 5H AC 5C 3S 5C 8D 8C QS 8D 2S JK 4H 6D 6C
    5S QC JS TH TS KH 2H JS JH 5D JC 6D 9C QS 9D KH JK KD TC 7C 4C 4D JH JD KS AS JK 8H 4S 2S 3H 7C AD JD 5H
    AH 6S AH QH 4H 4C QD 4D TD 6H 9H 3D AS 6H 9S JK TS 7D 7D 9D 2C 9C 2D 3C TD 2C 7S 5D QH AC 7H 3C QD JC 9H
    TC 3D 2D
"""

SETTINGS: dict[str, Any] = {
    "lesson": True,
    "private": True,
    "rules": {"deals": [1]},
    "fixed_deals": [{"deck": DECK.split(), "dealer": 3}],
}
