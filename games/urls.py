from django.urls import include, path

app_name = "games"
urlpatterns = [path("", include("games.pages.urls")), path("", include("games.replays.urls"))]
