"""The API's routes for accounts and clubs."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from accounts.api.serializers import (
    AccountSerializer,
    ClubSerializer,
    InvitationSerializer,
    LanguageSerializer,
    MemberSerializer,
)
from accounts.models import Club, Membership
from accounts.models.club import Invitation
from accounts.services import access, clubs, members
from accounts.services.account import set_language
from accounts.viewers import account_of
from core.api.serializers import checked


class Me(APIView):
    """The account that is asking."""

    permission_classes = [IsAuthenticated]

    @extend_schema(responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Whose token or session this is."""
        return Response(AccountSerializer(request.user).data)

    @extend_schema(request=LanguageSerializer, responses=AccountSerializer)
    def patch(self, request: Request) -> Response:
        """Pick your language. It changes sentences, and never a key or a code."""
        set_language(account_of(request), checked(LanguageSerializer, request.data)["language"])
        return self.get(request)


class InClub(generics.GenericAPIView):
    """A route under one club."""

    @property
    def club(self) -> Club:
        """The club in the address, if the asker may see it."""
        return access.find_club(self.request.user, self.kwargs["club_id"])


@extend_schema_view(
    get=extend_schema(summary="List the public clubs and your own"),
    post=extend_schema(summary="Make a club, with you as its director"),
)
class Clubs(generics.ListCreateAPIView):
    """The public clubs and your own."""

    serializer_class = ClubSerializer

    def get_queryset(self) -> QuerySet[Club]:
        """The clubs that the asker may see."""
        return access.visible_clubs(self.request.user)

    def get_serializer_context(self) -> dict[str, Any]:
        """Add the asker's roles, read in one query."""
        context = dict(super().get_serializer_context())
        if self.request.method == "GET" and not getattr(self, "swagger_fake_view", False):
            own = Membership.objects.filter(user=self.request.user.pk)
            context["roles"] = dict(own.values_list("club", "role"))
        return context

    def perform_create(self, serializer: BaseSerializer[Club]) -> None:
        """Make the club through its service."""
        serializer.instance = clubs.create_club(account_of(self.request), **serializer.validated_data)


class OneClub(InClub):
    """One club."""

    serializer_class = ClubSerializer

    @extend_schema(summary="Read a club")
    def get(self, request: Request, club_id: int) -> Response:
        return Response(self.get_serializer(self.club).data)

    @extend_schema(summary="Change a club's settings")
    def patch(self, request: Request, club_id: int) -> Response:
        changes = self.get_serializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        club = clubs.change_club(account_of(request), self.club, **changes.validated_data)
        return Response(self.get_serializer(club).data)

    @extend_schema(summary="Delete a club and all its tournaments")
    def delete(self, request: Request, club_id: int) -> Response:
        clubs.delete_club(account_of(request), self.club)
        return Response(status=204)


@extend_schema(summary="List the members of a club of yours")
class Members(InClub, generics.ListAPIView):
    """A club's members."""

    serializer_class = MemberSerializer
    permission_classes = [IsAuthenticated]
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        """The members, if the asker is one."""
        return members.members_of(self.request.user, self.club)


class OneMember(InClub):
    """One member of a club."""

    serializer_class = MemberSerializer

    @extend_schema(summary="Change a member's role")
    def put(self, request: Request, club_id: int, member_id: int) -> Response:
        change = self.get_serializer(data=request.data)
        change.is_valid(raise_exception=True)
        member = members.set_role(account_of(request), self.club, member_id, change.validated_data["role"])
        return Response(self.get_serializer(member).data)

    @extend_schema(summary="Remove a member, or leave")
    def delete(self, request: Request, club_id: int, member_id: int) -> Response:
        members.remove_member(account_of(request), self.club, member_id)
        return Response(status=204)


@extend_schema_view(
    get=extend_schema(summary="List a club's open invitations"),
    post=extend_schema(summary="Make an invitation link"),
)
class Invitations(InClub, generics.ListCreateAPIView):
    """A club's open invitations."""

    serializer_class = InvitationSerializer
    permission_classes = [IsAuthenticated]
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        """The invitations, if the asker directs the club."""
        return members.open_invitations(self.request.user, self.club)

    def perform_create(self, serializer: BaseSerializer[Invitation]) -> None:
        """Make the invitation through its service."""
        serializer.instance = members.invite(account_of(self.request), self.club, **serializer.validated_data)


class OneInvitation(InClub):
    """One invitation to a club."""

    serializer_class = InvitationSerializer

    @extend_schema(summary="Cancel an invitation")
    def delete(self, request: Request, club_id: int, invitation_id: int) -> Response:
        members.cancel_invitation(account_of(request), self.club, invitation_id)
        return Response(status=204)


class Acceptance(generics.GenericAPIView):
    """Joining a club. Accepting twice changes nothing."""

    serializer_class = MemberSerializer

    @extend_schema(summary="Join a club by its invitation", request=None, tags=["clubs"])
    def post(self, request: Request, key: str) -> Response:
        return Response(self.get_serializer(members.accept_invitation(account_of(request), key)).data)
