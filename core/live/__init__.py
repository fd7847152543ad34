"""Keeping open pages current: any process publishes a change, and every web process tells its readers."""

from core.live.consumer import TopicConsumer
from core.live.regions import Personal, Region, Shared
from core.live.topics import publish
from core.live.views import LiveView, Subject

__all__ = ["LiveView", "Personal", "Region", "Shared", "Subject", "TopicConsumer", "publish"]
