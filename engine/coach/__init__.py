"""Advice for a person, from only what their seat may know."""

from engine.coach.hints import Hint, hint_for
from engine.coach.review import Mark, review_deal

__all__ = ["Hint", "Mark", "hint_for", "review_deal"]
