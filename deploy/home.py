from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.views.table_lists import tables_to_show


def home(request: HttpRequest) -> HttpResponse:
    """The front page: ways to begin, and a few tables."""
    return render(request, "home.html", tables_to_show(request.user, most=4))
