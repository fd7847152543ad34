"""Telling open pages that something changed, from any process to every web process."""

from core.live.consumer import TopicConsumer
from core.live.topics import publish

__all__ = ["TopicConsumer", "publish"]
