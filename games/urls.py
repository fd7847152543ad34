from django.urls import path
from django.views.generic import TemplateView

from games.views import lobby, local_records, player, replays, review, score_pad, table, table_lists

app_name = "games"

urlpatterns = [
    path("rules/", TemplateView.as_view(template_name="games/pages/rules.html"), name="rules"),
    path("score-pad/", score_pad.score_pad, name="score-pad"),
    path("learn/", lobby.learn, name="learn"),
    path("tables/", table_lists.LobbyView.as_view(), name="lobby"),
    path("tables/new/", lobby.new_table, name="new"),
    path("tables/quick/", lobby.quick_table, name="quick"),
    path("tables/close-unused/", lobby.close_unused, name="close-unused"),
    path("tables/exhibition/", lobby.exhibition, name="exhibition"),
    path("tables/<int:table_id>/", table.table_page, name="table"),
    path("tables/<int:table_id>/seats/", table.change_seats, name="seats"),
    path("tables/<int:table_id>/open-hands/", table.open_hands, name="open-hands"),
    path("players/<int:user_id>/", player.player, name="player"),
    path("replays/open/", local_records.open_record, name="open-record"),
    path("replays/<int:match_id>/", replays.replay, name="replay"),
    path("replays/<int:match_id>/record.json", replays.download, name="record"),
    path("replays/<int:match_id>/review/", review.review_page, name="review"),
    path("replays/<int:match_id>/retry/", review.try_again, name="retry"),
]
