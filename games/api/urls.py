from django.urls import include, path

from games.api import replays, tables
from games.tables import moves, seating

one_table = [
    path("", tables.OneTable.as_view()),
    path("join/", tables.Join.as_view()),
    path("leave/", tables.Signal.as_view(act=seating.leave)),
    path("bots/", tables.SeatBots.as_view()),
    path("close/", tables.Signal.as_view(act=seating.close)),
    path("actions/", tables.Actions.as_view()),
    path("options/", tables.Options.as_view()),
    path("hint/", tables.Hint.as_view()),
    path("ready/", tables.Signal.as_view(act=moves.mark_ready)),
    path("resume/", tables.Signal.as_view(act=moves.resume)),
    path("shuffle/", tables.Shuffle.as_view()),
    path("again/", tables.Again.as_view()),
    path("chat/", tables.Chat.as_view()),
    path("record/", tables.Record.as_view()),
    path("broadcast/", tables.Broadcast.as_view()),
]

urlpatterns = [
    path("tables/", tables.Tables.as_view()),
    path("tables/<int:id>/", include(one_table)),
    path("replays/<int:id>/record/", replays.Record.as_view()),
    path("replays/<int:id>/review/", replays.Review.as_view()),
]
