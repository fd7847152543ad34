from django.urls import path

from bots.views import author, guide, ladder, leaderboard, play, season_records

app_name = "bots"
urlpatterns = [
    path("ladder/", leaderboard.LeaderboardView.as_view(), name="ladder"),
    path("ladder/seasons/<int:number>/", leaderboard.LeaderboardView.as_view(), name="season"),
    path("ladder/seasons/<int:number>/records.jsonl.gz", season_records.download_records, name="records"),
    path("ladder/seasons/new/", ladder.new_season, name="new-season"),
    path("ladder/series/<int:series_id>/", ladder.series, name="series"),
    path("bots/new/", author.upload, name="upload"),
    path("bots/guide/", guide.guide, name="guide"),
    path("bots/guide/<slug:name>/", guide.guide, name="guide"),
    path("bots/kit.zip", guide.kit, name="kit"),
    path("bots/starter.py", author.starter_file, name="starter"),
    path(
        "bots/starter.c", author.starter_file, {"name": "starter.c", "kind": "text/x-c"}, name="starter-in-c"
    ),
    path("bots/<int:bot_id>/", ladder.bot_page, name="bot"),
    path("bots/<int:bot_id>/play/", play.play, name="play"),
    path("bots/<int:bot_id>/change/", author.change, name="change"),
    path("bots/<int:bot_id>/challenge/", author.challenge, name="challenge"),
    path("bots/<int:bot_id>/logs/", author.logs, name="logs"),
    path("bots/<int:bot_id>/versions/<int:number>.zip", author.source, name="source"),
]
