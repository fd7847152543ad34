"""What list routes share."""

from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response


class Route(GenericAPIView):
    """The base of an API view."""

    def paged(self, rows: Any, shape: Any) -> Response:
        """The page of `rows` that was asked for, each drawn by the serializer `shape`."""
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)
