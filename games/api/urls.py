from django.urls import include, path

from games.api.views import luck, replays, score_pad, tables

one_table = [
    path("", tables.OneTable.as_view()),
    path("join/", tables.JoinTable.as_view()),
    path("leave/", tables.LeaveTable.as_view()),
    path("free/", tables.Free.as_view()),
    path("bots/", tables.AddBots.as_view()),
    path("close/", tables.CloseTable.as_view()),
    path("actions/", tables.Actions.as_view()),
    path("options/", tables.Options.as_view()),
    path("hint/", tables.CoachHint.as_view()),
    path("ready/", tables.ReadyForDeal.as_view()),
    path("resume/", tables.ResumeSeat.as_view()),
    path("shuffle/", tables.Shuffle.as_view()),
    path("again/", tables.Again.as_view()),
    path("chat/", tables.Chat.as_view()),
    path("record/", tables.TableRecord.as_view()),
    path("broadcast/", tables.Broadcast.as_view()),
    path("chances/", luck.ChancesAtTable.as_view()),
]

urlpatterns = [
    path("score-pad/", score_pad.ScorePad.as_view()),
    path("tables/", tables.Tables.as_view()),
    path("tables/<int:id>/", include(one_table)),
    path("replays/<int:id>/record/", replays.ReplayRecord.as_view()),
    path("replays/<int:id>/luck/", luck.LuckOfMatch.as_view()),
    path("replays/<int:id>/chances/", luck.ChancesOfMatch.as_view()),
    path("players/<int:id>/luck/", luck.LuckOfPlayer.as_view()),
    path("replays/<int:id>/review/", replays.Review.as_view()),
    path("replays/<int:id>/retry/", replays.Retry.as_view()),
]
