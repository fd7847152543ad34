"""Advice for a person, from only what their seat may know."""

from engine.coach.causes import Cause
from engine.coach.hints import Hint, hint_for
from engine.coach.review import Mark, Mistake, mistakes_in, review_deal

__all__ = ["Cause", "Hint", "Mark", "Mistake", "hint_for", "mistakes_in", "review_deal"]
