"""The five contracts, and the house rules that a table may pick."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Final, TypedDict

from engine.errors import Malformed, quoted
from engine.words import gettext as _

SET: Final = "set"
RUN: Final = "run"
# The kind and least size of each meld.
Contract = tuple[tuple[str, int], ...]

CONTRACTS: dict[int, Contract] = {
    1: ((SET, 3), (SET, 3)),
    2: ((SET, 3), (RUN, 4)),
    3: ((RUN, 4), (RUN, 4)),
    4: ((SET, 3), (SET, 3), (SET, 3)),
    5: ((RUN, 5), (RUN, 5)),
}
HAND_SIZES = {1: 6, 2: 7, 3: 8, 4: 9, 5: 10}
STALL_TURNS = 20
MOST_DEALS = 10


class ContractPartJson(TypedDict):
    """One meld that a contract asks for: "set" or "run", and its least size."""

    kind: str
    size: int


def contract_to_json(contract: Contract) -> list[ContractPartJson]:
    """A contract as views and events give it."""
    return [{"kind": kind, "size": size} for kind, size in contract]


@dataclass(frozen=True, slots=True)
class Rules:
    """A table's house rules. The defaults are the standard game."""

    distinct_suit_sets: bool = False
    all_wild_melds: bool = False
    deals: tuple[int, ...] = (1, 2, 3, 4, 5)

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        """House rules from untrusted JSON. Raises Malformed."""
        if not isinstance(data, dict):
            raise Malformed(_("House rules must be an object, such as {}."))
        known = [field.name for field in fields(Rules)]
        for key, value in data.items():
            if key not in known:
                message = _("%(key)s is not a house rule. There are: %(known)s.")
                raise Malformed(message % {"key": quoted(key), "known": ", ".join(known)})
            if key != "deals" and not isinstance(value, bool):
                raise Malformed(_("The house rule %(key)s must be true or false.") % {"key": key})
        deals = data.get("deals", list(STANDARD.deals))
        if not (
            isinstance(deals, list)
            and 1 <= len(deals) <= MOST_DEALS
            and all(type(number) is int and number in CONTRACTS for number in deals)
        ):
            message = _("The house rule deals must list 1 to %(most)d contracts, each a number from 1 to 5.")
            raise Malformed(message % {"most": MOST_DEALS})
        return cls(**{**data, "deals": tuple(deals)})

    def to_json(self) -> dict[str, Any]:
        """Only what differs from the standard game."""
        return {
            key: list(value) if key == "deals" else value
            for key, value in asdict(self).items()
            if value != getattr(STANDARD, key)
        }

    def contract_of(self, deal: int) -> int:
        """The contract of a deal, counted from 1. A deal that breaks a tie repeats the last."""
        return self.deals[min(deal, len(self.deals)) - 1]


STANDARD = Rules()
