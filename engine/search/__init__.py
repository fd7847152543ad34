"""What a searching bot needs: the moves, positions that it cannot tell from the real one, and rollouts."""

from engine.search.legal import MOST_LISTED, legal_actions
from engine.search.rollouts import margin_for, rollout
from engine.search.sampling import Knowledge, sample_deal

__all__ = ["MOST_LISTED", "Knowledge", "legal_actions", "margin_for", "rollout", "sample_deal"]
