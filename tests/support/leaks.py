import json
import re

CARD = re.compile(r'\\?"(JK|[A2-9TJQK][CDHS])\\?"')


def cards_in(data):
    """Every card code in some JSON, or in the text of a page."""
    return CARD.findall(data if isinstance(data, str) else json.dumps(data))
