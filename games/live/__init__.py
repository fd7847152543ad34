"""Telling open pages that something changed, from any process to every web process."""

from games.live.consumer import TopicConsumer
from games.live.topics import publish

__all__ = ["TopicConsumer", "publish"]
