"""The route that imports a roster, with what it accepts and answers."""

from dataclasses import asdict, fields
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FileField,
    IntegerField,
    ListField,
)

from core.api.parser import StrictJSONParser
from core.api.serializers import Shape, checked
from core.refusals import Refusal
from tournaments.api.serializers import WarningSerializer
from tournaments.api.views.events import InTournament
from tournaments.roster import ENCODINGS, ROLES, SEPARATORS, Choices, limits
from tournaments.roster.account import SKIP_REASONS
from tournaments.roster.encoding import encoding_called
from tournaments.services import importing


class _Encoding(ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(encoding_called(str(data)[:40]) or data)


class ImportSerializer(Shape):
    """A roster, as text or a file. Each choice that is left out is worked out."""

    text = CharField(max_length=limits.FILE_BYTES, required=False, trim_whitespace=False)
    file = FileField(required=False)
    preview = BooleanField(default=False)
    columns = ListField(
        child=ChoiceField(list(ROLES)),
        max_length=limits.COLUMNS,
        required=False,
        allow_null=True,
        help_text="The role of each column, from the first.",
    )
    encoding = _Encoding(list(ENCODINGS), required=False, allow_null=True)
    separator = ChoiceField(list(SEPARATORS), required=False, allow_null=True)
    sheet = CharField(max_length=limits.SHEET_NAME, required=False, allow_null=True, trim_whitespace=False)
    header_row = IntegerField(
        min_value=0, max_value=limits.ROWS, required=False, allow_null=True, help_text="0 if there is none."
    )
    skip_hidden = BooleanField(default=False)


class ColumnSerializer(Shape):
    """A column of the file, and what it was taken for."""

    number = IntegerField()
    heading = CharField()
    examples = ListField(child=CharField())
    role = CharField(help_text=", ".join(ROLES))


class SkippedRowSerializer(Shape):
    """A row that is neither an entry nor an error."""

    row = IntegerField()
    code = CharField(help_text=", ".join(SKIP_REASONS))
    reason = CharField()
    text = CharField()


class RowWarningSerializer(WarningSerializer):
    """What looks like a slip in one row."""

    row = IntegerField()


class ImportedSerializer(Shape):
    """What was read from a roster, and how."""

    entries = ListField(child=DictField())
    errors = ListField(child=DictField())  # type: ignore[assignment]
    notes = ListField(child=CharField())
    warnings = RowWarningSerializer(many=True)
    skipped = SkippedRowSerializer(many=True)
    columns = ColumnSerializer(many=True)
    header_row = IntegerField(allow_null=True)
    hidden_rows = ListField(child=IntegerField())
    encoding = CharField(allow_null=True)
    separator = CharField(allow_null=True)
    sheet = CharField(allow_null=True)
    sheets = ListField(child=CharField())


class Import(InTournament):
    """Entering a roster."""

    parser_classes = [StrictJSONParser, MultiPartParser]

    @extend_schema(request=ImportSerializer, responses=ImportedSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Reads a roster and, unless it is a preview or has errors, enters it."""
        wanted = checked(ImportSerializer, request.data)
        source = wanted["file"].read(limits.FILE_BYTES + 1) if "file" in wanted else wanted.get("text", "")
        choices = Choices(**{one.name: wanted[one.name] for one in fields(Choices) if one.name in wanted})
        found = importing.preview(self.tournament, source, choices)
        warnings = [{**one.slip.warning, "row": one.entry.row} for one in found.questions]
        account = {**asdict(found.roster), "warnings": warnings}
        try:
            if found.refusal:
                raise found.refusal
            if not wanted["preview"]:
                importing.enter_all(request.user, self.tournament, found)
        except Refusal as refusal:
            refusal.extra["roster"] = account
            raise
        return Response(account)
