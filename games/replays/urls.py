from django.urls import path

from games.replays import views

urlpatterns = [
    path("replays/<int:match_id>/", views.replay, name="replay"),
    path("replays/<int:match_id>/record.json", views.download, name="record"),
    path("replays/<int:match_id>/review/", views.ask_for_review, name="review"),
]
