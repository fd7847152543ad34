import json
import re

from engine import PACK
from engine.words import card_name

CARD = re.compile(r'\\?"(JK|[A2-9TJQK][CDHS])\\?"')
NAMES = {card_name(card): card for card in PACK}
NAME = re.compile("|".join(NAMES))


def cards_in(data):
    """Every card, by its code or in words, in some JSON or in the text of a page."""
    text = data if isinstance(data, str) else json.dumps(data)
    return CARD.findall(text) + [NAMES[name] for name in NAME.findall(text)]
