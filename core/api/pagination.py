"""How the API's lists are split into pages."""

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from core.forms import number_in


class Pages(PageNumberPagination):
    """Pages by number, of a size that the client may choose."""

    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = "How many results a page holds: 100 unless given, and at most 1,000."
    max_page_size = 1000

    def get_page_size(self, request: Request) -> int | None:
        """Refuse a size that is no number, which the framework would ignore."""
        if "page_size" in request.query_params and not number_in(request.query_params, "page_size"):
            raise ValidationError({"page_size": _("Give a whole number, from 1.")})
        return super().get_page_size(request)
