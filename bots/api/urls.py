"""The API's addresses for bots and the ladder."""

from django.urls import path

from bots.api import views as routes
from bots.api.kinds import UploadKinds
from bots.api.season_records import SeasonRecords
from bots.api.traces import MatchDecisions

urlpatterns = [
    path("bots/", routes.Bots.as_view()),
    path("bots/kinds/", UploadKinds.as_view()),
    path("bots/<int:id>/", routes.OneBot.as_view()),
    path("bots/<int:id>/versions/", routes.Versions.as_view()),
    path("bots/<int:id>/logs/", routes.Logs.as_view()),
    path("bots/<int:id>/challenges/", routes.Challenges.as_view()),
    path("series/<int:id>/", routes.OneSeries.as_view()),
    path("ladder/", routes.LadderRoute.as_view()),
    path("ladder/records/", SeasonRecords.as_view()),
    path("replays/<int:id>/decisions/", MatchDecisions.as_view()),
]
