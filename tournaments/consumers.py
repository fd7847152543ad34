"""The socket on which an event's pages and score sheets hear that it has changed."""

from typing import Any

from accounts.viewers import Viewer
from core.live import TopicConsumer
from tournaments.services.access import find_tournament
from tournaments.services.sheets import find_sheet


class TournamentConsumer(TopicConsumer):
    """Open to whoever may see the event, or holds one of its sheets."""

    def topic_for(self, user: Viewer, **route: Any) -> str:
        if "key" in route:
            return find_sheet(route["key"]).tournament.topic
        return find_tournament(user, route["tournament_id"]).topic
