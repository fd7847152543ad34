"""The API's addresses for accounts and clubs."""

from django.urls import path

from accounts.api import moderation, views

urlpatterns = [
    path("me/", views.Me.as_view()),
    path("clubs/", views.Clubs.as_view()),
    path("clubs/<int:club_id>/", views.OneClub.as_view()),
    path("clubs/<int:club_id>/members/", views.Members.as_view()),
    path("clubs/<int:club_id>/members/<int:member_id>/", views.OneMember.as_view()),
    path("clubs/<int:club_id>/invitations/", views.Invitations.as_view()),
    path("clubs/<int:club_id>/invitations/<int:invitation_id>/", views.OneInvitation.as_view()),
    path("invitations/<slug:key>/accept/", views.Acceptance.as_view()),
    path("me/blocks/", moderation.Blocks.as_view()),
    path("users/<str:username>/block/", moderation.OneBlock.as_view()),
    path("users/<str:username>/suspension/", moderation.Suspension.as_view()),
    path("users/<str:username>/moderator/", moderation.Appointment.as_view()),
    path("reports/", moderation.Reports.as_view()),
    path("reports/<int:report_id>/", moderation.OneReport.as_view()),
    path("moderation/acts/", moderation.Acts.as_view()),
    path("moderation/acts/<int:act_id>/undo/", moderation.Undoing.as_view()),
    path("moderation/invitations/", moderation.SiteInvitations.as_view()),
    path("moderation/invitations/<int:invitation_id>/", moderation.OneSiteInvitation.as_view()),
]
