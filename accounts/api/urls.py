"""The API's addresses for accounts and clubs."""

from django.urls import path

from accounts.api import views

urlpatterns = [
    path("me/", views.Me.as_view()),
    path("clubs/", views.Clubs.as_view()),
    path("clubs/<int:club_id>/", views.OneClub.as_view()),
    path("clubs/<int:club_id>/members/", views.Members.as_view()),
    path("clubs/<int:club_id>/members/<int:member_id>/", views.OneMember.as_view()),
    path("clubs/<int:club_id>/invitations/", views.Invitations.as_view()),
    path("clubs/<int:club_id>/invitations/<int:invitation_id>/", views.OneInvitation.as_view()),
    path("invitations/<slug:key>/accept/", views.Acceptance.as_view()),
]
