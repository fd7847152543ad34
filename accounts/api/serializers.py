"""Accounts, clubs, members and invitations, as JSON."""

from rest_framework import serializers

from accounts.models import Club, Membership
from accounts.models.club import Invitation
from accounts.services.access import role_in
from core.addresses import public_url
from core.api.serializers import ModelShape, Shape


class AccountSerializer(Shape):
    """An account, as its owner sees it."""

    id = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField()
    is_guest = serializers.BooleanField()
    is_moderator = serializers.BooleanField(source="moderates")
    language = serializers.CharField(help_text="The one that you picked, or empty.")


class LanguageSerializer(Shape):
    """A choice of language."""

    language = serializers.CharField(
        allow_blank=True, max_length=15, help_text="`en`, `es` or `ug`. Empty leaves it to `Accept-Language`."
    )


class ClubSerializer(ModelShape[Club]):
    """A club and its settings."""

    role = serializers.SerializerMethodField(help_text="Yours: `director`, `member` or null.")
    url = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Club
        fields = [
            "id",
            "name",
            "about",
            "is_public",
            "people_are_public",
            "time_zone",
            "season_start",
            "is_sample",
            "role",
            "url",
        ]
        read_only_fields = ["is_sample"]

    def get_role(self, club: Club) -> str | None:
        """The asker's role. A list passes all of them in the context, to save a query a club."""
        if "roles" in self.context:
            return self.context["roles"].get(club.pk)
        return role_in(self.context["request"].user, club)


class MemberSerializer(ModelShape[Membership]):
    """A person's place in a club."""

    username = serializers.CharField(source="user.username", read_only=True)
    name = serializers.CharField(source="user.name", read_only=True)
    role = serializers.ChoiceField(Membership.Role.choices)

    class Meta:
        model = Membership
        fields = ["id", "club", "username", "name", "role", "joined_at"]
        read_only_fields = ["club"]


class InvitationSerializer(ModelShape[Invitation]):
    """A link that admits people to a club."""

    url = serializers.SerializerMethodField(help_text="The link to pass on.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "key", "url", "expires_at"]
        read_only_fields = ["key", "expires_at"]

    def get_url(self, invitation: Invitation) -> str:
        """The link, on the site's public address."""
        return public_url(self.context["request"], invitation.get_absolute_url())
