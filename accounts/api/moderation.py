"""The API's routes for reports, blocks, and what moderators do."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import moderation_serializers as shapes
from accounts.models import Act
from accounts.moderation import acts, reports
from accounts.moderation.kinds import LARGEST_ID, kind_named, missing
from accounts.services import blocks, door
from accounts.services.names import account_named
from accounts.viewers import account_of
from core.api.serializers import checked
from core.api.views import Route


@extend_schema(tags=["moderation"])
class ModerationRoute(Route):
    """A route that needs an account even to be read."""

    permission_classes = [IsAuthenticated]


class Reports(ModerationRoute):
    """The reports."""

    @extend_schema(parameters=[shapes.ReportFilterSerializer], responses=shapes.ReportSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the reports, oldest first. For moderators."""
        listed = reports.reports_for(request.user)
        status = checked(shapes.ReportFilterSerializer, request.query_params).get("status")
        if status:
            listed = listed.filter(answer__isnull=status == "open")
        return self.paged(listed, shapes.ReportSerializer)

    @extend_schema(request=shapes.NewReportSerializer, responses={201: shapes.ReportSerializer})
    def post(self, request: Request) -> Response:
        """Report something. Give exactly one subject."""
        report = reports.report(request, **checked(shapes.NewReportSerializer, request.data))
        return Response(shapes.ReportSerializer(report).data, status=201)


class OneReport(ModerationRoute):
    """One report."""

    @extend_schema(responses=shapes.ReportInContextSerializer)
    def get(self, request: Request, report_id: int) -> Response:
        """Read a report, with its context. For moderators."""
        report = reports.reports_for(request.user).filter(pk=min(report_id, LARGEST_ID)).first()
        if report is None:
            raise missing()
        return Response(shapes.ReportInContextSerializer(report).data)


class Acts(ModerationRoute):
    """The moderators' log."""

    @extend_schema(responses=shapes.ActSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List what moderators have done, newest first. For moderators."""
        return self.paged(acts.log_for(request.user), shapes.ActSerializer)

    @extend_schema(request=shapes.NewActSerializer, responses={201: shapes.ActSerializer})
    def post(self, request: Request) -> Response:
        """Rename, hide, mute or suspend, or dismiss a subject's reports. For moderators."""
        reports.require_moderator(request.user)
        act = acts.perform(request.user, **checked(shapes.NewActSerializer, request.data))
        return Response(shapes.ActSerializer(act).data, status=201)


class Undoing(ModerationRoute):
    """The undoing of one act."""

    @extend_schema(request=shapes.ReasonSerializer, responses={201: shapes.ActSerializer})
    def post(self, request: Request, act_id: int) -> Response:
        """Undo an act. For moderators."""
        line = acts.undo(request.user, act_id, **checked(shapes.ReasonSerializer, request.data))
        return Response(shapes.ActSerializer(line).data, status=201)


class AccountMeasure(ModerationRoute):
    """Something that an account is under from a POST until a DELETE."""

    measure: str

    @extend_schema(request=shapes.ReasonSerializer, responses={201: shapes.ActSerializer})
    def post(self, request: Request, username: str) -> Response:
        reports.require_moderator(request.user)
        body = checked(shapes.ReasonSerializer, request.data)
        act = acts.perform(request.user, self.measure, kind_named("user"), account_named(username).pk, **body)
        return Response(shapes.ActSerializer(act).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        reports.require_moderator(request.user)
        acts.lift(
            request.user,
            self.measure,
            account_named(username),
            **checked(shapes.ReasonSerializer, request.data),
        )
        return Response(status=204)


@extend_schema_view(
    post=extend_schema(summary="Suspend an account, as a moderator"),
    delete=extend_schema(summary="Lift a suspension, as a moderator"),
)
class Suspension(AccountMeasure):
    """While an account is suspended, it has no sessions or sockets, and its tokens do not work."""

    measure = Act.Action.SUSPEND


@extend_schema_view(
    post=extend_schema(summary="Make someone a moderator, as an administrator"),
    delete=extend_schema(summary="End someone's time as a moderator, as an administrator"),
)
class Appointment(AccountMeasure):
    """The role of moderator."""

    measure = Act.Action.APPOINT


class Blocks(ModerationRoute):
    """The people whom you have blocked."""

    @extend_schema(responses=shapes.BlockSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the people whom you have blocked."""
        return self.paged(account_of(request).blocks.select_related("blocked"), shapes.BlockSerializer)


class OneBlock(ModerationRoute):
    """Your block of one person."""

    @extend_schema(request=None, responses={201: shapes.BlockSerializer})
    def post(self, request: Request, username: str) -> Response:
        """Block a person from your tables."""
        block = blocks.block(account_of(request), account_named(username))
        return Response(shapes.BlockSerializer(block).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """Unblock a person."""
        blocks.unblock(account_of(request), account_named(username))
        return Response(status=204)


class SiteInvitations(ModerationRoute):
    """The links that let people sign up."""

    @extend_schema(responses=shapes.SiteInvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the open invitations to the site. For moderators."""
        page = self.paginate_queryset(door.invitations_for(request.user))
        listed = shapes.SiteInvitationSerializer(page, many=True, context={"request": request})
        return self.get_paginated_response(listed.data)

    @extend_schema(request=shapes.SiteInvitationSerializer, responses={201: shapes.SiteInvitationSerializer})
    def post(self, request: Request) -> Response:
        """Make a link with which one person can sign up. For moderators."""
        invitation = door.invite(request.user, **checked(shapes.SiteInvitationSerializer, request.data))
        return Response(
            shapes.SiteInvitationSerializer(invitation, context={"request": request}).data, status=201
        )


class OneSiteInvitation(ModerationRoute):
    """One invitation to the site."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, invitation_id: int) -> Response:
        """Cancel an invitation to the site. For moderators."""
        door.invitations_for(request.user).filter(pk=min(invitation_id, LARGEST_ID)).delete()
        return Response(status=204)
