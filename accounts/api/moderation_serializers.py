"""Reports, acts, blocks and invitations to the site, as JSON."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts import limits
from accounts.models import Act, Block, Report, SiteInvitation
from accounts.moderation.kinds import LARGEST_ID, all_kinds, kind_named
from accounts.services.names import account_named
from core.addresses import public_url
from core.api.serializers import ModelShape, Shape
from core.refusals import NotFound

USERNAME_LENGTH = 150  # version 1.0's commands could make one so long


class SubjectSerializer(Shape):
    """A body that names exactly one subject, under the key of its kind."""

    # The keys that take a username. The rest take an id.
    by_username = ["user"]

    def get_fields(self) -> dict[str, Any]:
        """One optional field for each kind that an app has registered."""
        fields = super().get_fields()
        for name in all_kinds():
            fields[name] = serializers.IntegerField(
                min_value=1, max_value=LARGEST_ID, required=False, help_text="An id."
            )
        for name in self.by_username:
            fields[name] = serializers.CharField(
                max_length=USERNAME_LENGTH, required=False, help_text="A username."
            )
        return fields

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Put `kind` and `subject_id` in place of the subject's key."""
        keys = sorted({*all_kinds(), *self.by_username})
        given = [key for key in keys if key in attrs]
        if len(given) != 1:
            raise serializers.ValidationError(_("Give exactly one of: %(keys)s.") % {"keys": ", ".join(keys)})
        key = given[0]
        value = attrs.pop(key)
        if key in self.by_username:
            return {**attrs, "kind": kind_named("user"), "subject_id": account_named(value).pk}
        return {**attrs, "kind": kind_named(key), "subject_id": value}


class NewReportSerializer(SubjectSerializer):
    """A complaint about one subject. `user` reports what a person did, and `name` what they are called."""

    by_username = ["user", "name"]
    reason = serializers.CharField(max_length=limits.REASON_LENGTH)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Note whether it is about a name."""
        of_name = "name" in attrs
        return {**super().validate(attrs), "of_name": of_name}


class ReasonSerializer(Shape):
    """Why. A mute or a suspension needs one, and its subject is shown it."""

    reason = serializers.CharField(max_length=limits.REASON_LENGTH, required=False, allow_blank=True)


class NewActSerializer(SubjectSerializer, ReasonSerializer):
    """What to do with one subject. A mute or a suspension falls on the account that answers for it."""

    action = serializers.ChoiceField(["rename", "hide", "mute", "suspend", "dismiss"])
    name = serializers.CharField(max_length=limits.LABEL_LENGTH, required=False, help_text="The new name.")
    username = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The new username."
    )
    hours = serializers.IntegerField(
        min_value=1,
        max_value=limits.MUTE_HOURS,
        required=False,
        help_text="How long a mute lasts, if not for good.",
    )


class ReportFilterSerializer(Shape):
    """Which reports to list."""

    status = serializers.ChoiceField(["open", "closed"], required=False)


class ReportSerializer(ModelShape[Report]):
    """A complaint."""

    user = serializers.CharField(source="account.username", allow_null=True, help_text="Who answers for it.")
    reporter = serializers.CharField(source="reporter.username", allow_null=True)
    status = serializers.CharField(help_text="`open`, `acted` or `dismissed`.")

    class Meta:
        model = Report
        fields = [
            "id",
            "kind",
            "subject_id",
            "of_name",
            "label",
            "user",
            "reason",
            "reporter",
            "status",
            "created_at",
        ]
        extra_kwargs = {"label": {"help_text": "The subject's name or words when it was reported."}}


class FactSerializer(Shape):
    """One line of a report's context."""

    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField()
    url = serializers.CharField()
    marked = serializers.BooleanField(help_text="True of the reported line among its neighbours.")


class ReportInContextSerializer(ReportSerializer):
    """A complaint, with what is needed to judge it."""

    facts = serializers.SerializerMethodField(help_text="Empty once the subject has been deleted.")

    class Meta(ReportSerializer.Meta):
        fields = [*ReportSerializer.Meta.fields, "facts"]

    @extend_schema_field(FactSerializer(many=True))
    def get_facts(self, report: Report) -> list[dict[str, Any]]:
        """The subject's context, as it is now."""
        kind = kind_named(report.kind)
        try:
            return [asdict(fact) for fact in kind.context(kind.find(report.subject_id))]
        except NotFound:
            return []


class ActSerializer(ModelShape[Act]):
    """A line of the moderators' log."""

    action = serializers.CharField(
        help_text="`rename`, `hide`, `mute`, `suspend`, `appoint`, `dismiss` or `undo`."
    )
    user = serializers.CharField(source="account.username", allow_null=True, help_text="Who answers for it.")
    moderator = serializers.CharField(source="moderator.username", allow_null=True)

    class Meta:
        model = Act
        fields = [
            *("id", "action", "kind", "subject_id", "label", "user", "reason", "moderator"),
            *("before", "after", "until", "undoes", "undone_at", "created_at"),
        ]


class BlockSerializer(ModelShape[Block]):
    """Someone whom you have blocked."""

    username = serializers.CharField(source="blocked.username")
    name = serializers.CharField(source="blocked.name")

    class Meta:
        model = Block
        fields = ["username", "name"]


class SiteInvitationSerializer(ModelShape[SiteInvitation]):
    """A link with which one person can sign up."""

    url = serializers.SerializerMethodField(help_text="The link to pass on.")

    class Meta:
        model = SiteInvitation
        fields = ["id", "note", "url", "expires_at"]
        read_only_fields = ["expires_at"]

    def get_url(self, invitation: SiteInvitation) -> str:
        """The link, on the site's public address."""
        return public_url(self.context["request"], invitation.get_absolute_url())
