"""The socket of the moderators' queue."""

from accounts.moderation.reports import QUEUE_TOPIC, require_moderator
from accounts.viewers import Viewer
from core.live import TopicConsumer


class QueueConsumer(TopicConsumer):
    """Says when a report has come, or has been answered."""

    def topic_for(self, user: Viewer, **route: object) -> str:
        """There is one queue, for moderators."""
        require_moderator(user)
        return QUEUE_TOPIC
