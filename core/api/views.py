"""What list routes share."""

from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response


class Route(GenericAPIView):
    def paged(self, rows: Any, shape: Any) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)
