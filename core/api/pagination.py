from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from core.forms import number_in


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = "How many results a page holds: 100 unless given, and at most 1,000."
    max_page_size = 1000

    def get_page_size(self, request: Request) -> int | None:
        if "page_size" in request.query_params and not number_in(request.query_params, "page_size"):
            raise ValidationError({"page_size": _("Give a whole number, from 1.")})
        return super().get_page_size(request)
