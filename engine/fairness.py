"""Shuffles that anyone can check afterwards. docs/engine.md gives the method, for other languages."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from engine.cards import PACK, Card
from engine.errors import Illegal, Malformed
from engine.words import gettext as _

SECRET = re.compile(r"[0-9a-f]{64}")
VALUE = re.compile(r"[0-9a-fA-F]{0,64}")


def commitment_to(secret: str) -> str:
    """The hash that is published before the deal, so that the secret cannot be changed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def fair_deck(secret: str, values: Sequence[str]) -> list[Card]:
    """Sorting by a hash is an unbiased shuffle, and three lines in any language."""
    seed = ":".join([secret, *values])
    order = sorted(range(len(PACK)), key=lambda place: hashlib.sha256(f"{seed}:{place}".encode()).digest())
    return [PACK[place] for place in order]


def first_dealer(secret: str, values: Sequence[str]) -> int:
    """From the shuffle's seed. A server that could pick the dealer could pick who gets which hand."""
    return hashlib.sha256(":".join([secret, *values, "dealer"]).encode()).digest()[-1] % 4


def proof_of(secret: str, values: Sequence[str]) -> dict[str, Any]:
    """A deal's `fairness`, as its record holds it."""
    return {"commitment": commitment_to(secret), "secret": secret, "values": list(values)}


def check_proof(proof: object, deck: Sequence[Card], dealer: int | None = None) -> None:
    """Give `dealer` for the first deal of a match."""
    given = proof if isinstance(proof, dict) else {}
    secret = given.get("secret")
    values = given.get("values")
    if not (
        isinstance(secret, str)
        and SECRET.fullmatch(secret)
        and isinstance(values, list)
        and len(values) == 4
        and all(isinstance(value, str) and VALUE.fullmatch(value) for value in values)
    ):
        raise Malformed(_("Its proof of fairness needs a secret and four values, in hex."))
    if commitment_to(secret) != given.get("commitment"):
        raise Illegal(_("Its secret is not the one whose hash was published."))
    if fair_deck(secret, values) != list(deck):
        raise Illegal(_("Its deck is not the one that its secret and values give."))
    if dealer is not None and dealer != first_dealer(secret, values):
        raise Illegal(_("Its dealer is not the one that its secret and values give."))
