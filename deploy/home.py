from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.views.lobby import tables_to_show


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", tables_to_show(request, most=4))
