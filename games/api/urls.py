from django.urls import include, path

from games.api.views import replays, score_pad, tables

one_table = [
    path("", tables.OneTable.as_view()),
    path("join/", tables.Join.as_view()),
    path("leave/", tables.Leave.as_view()),
    path("free/", tables.Free.as_view()),
    path("bots/", tables.SeatBots.as_view()),
    path("close/", tables.Close.as_view()),
    path("actions/", tables.Actions.as_view()),
    path("options/", tables.Options.as_view()),
    path("hint/", tables.Hint.as_view()),
    path("ready/", tables.Ready.as_view()),
    path("resume/", tables.Resume.as_view()),
    path("shuffle/", tables.Shuffle.as_view()),
    path("again/", tables.Again.as_view()),
    path("chat/", tables.Chat.as_view()),
    path("record/", tables.Record.as_view()),
    path("broadcast/", tables.Broadcast.as_view()),
]

urlpatterns = [
    path("score-pad/", score_pad.ScorePad.as_view()),
    path("tables/", tables.Tables.as_view()),
    path("tables/<int:id>/", include(one_table)),
    path("replays/<int:id>/record/", replays.Record.as_view()),
    path("replays/<int:id>/review/", replays.Review.as_view()),
]
