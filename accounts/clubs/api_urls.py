from django.urls import path

from accounts.clubs import api

urlpatterns = [
    path("clubs/", api.Clubs.as_view()),
    path("clubs/<int:club_id>/", api.OneClub.as_view()),
    path("clubs/<int:club_id>/members/", api.Members.as_view()),
    path("clubs/<int:club_id>/members/<int:member_id>/", api.OneMember.as_view()),
    path("clubs/<int:club_id>/invitations/", api.Invitations.as_view()),
    path("clubs/<int:club_id>/invitations/<int:invitation_id>/", api.OneInvitation.as_view()),
    path("invitations/<slug:key>/accept/", api.Acceptance.as_view()),
]
