"""The OpenAPI schema, with the shared error shape on every route."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import get_lib_doc_excludes

from core.api.errors import ErrorSerializer
from core.api.serializers import ModelShape, Shape, SizesFirst
from core.api.views import Route

ERRORS = {
    "4XX": "The request was refused, and nothing changed.",
    "503": "The database or the site cannot be reached, or the disk is full. Ask again after `Retry-After` seconds.",
}


def undescribed_bases() -> list[type]:
    """The classes whose docstrings are for developers, and must not be inherited into the schema."""
    return [*get_lib_doc_excludes(), SizesFirst, Shape, ModelShape, Route]


class SchemaWithErrors(AutoSchema):
    """Describes a route, with the errors that any route may give."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        """The route's own description, and the shared errors."""
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            for status, meaning in ERRORS.items():
                content = {"application/json": {"schema": error}}
                operation["responses"][status] = {"description": meaning, "content": content}
        return operation

    def get_summary(self) -> str | None:
        """The description's first sentence, so that the list of routes can be read without opening each."""
        return self.get_description().partition(". ")[0].partition("\n")[0].rstrip(".") or None
