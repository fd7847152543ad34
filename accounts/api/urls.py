from django.urls import include, path

from accounts.api import me

urlpatterns = [path("me/", me.Me.as_view()), path("", include("accounts.clubs.api_urls"))]
