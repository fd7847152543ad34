from django.urls import path

from accounts.clubs import views

app_name = "clubs"
urlpatterns = [
    path("clubs/", views.club_list, name="list"),
    path("clubs/new/", views.new_club, name="new"),
    path("clubs/join/<slug:key>/", views.invitation, name="invitation"),
    path("clubs/<int:club_id>/settings/", views.club_settings, name="settings"),
    path("clubs/<int:club_id>/delete/", views.delete_club, name="delete"),
    path("clubs/<int:club_id>/members/", views.member_list, name="members"),
    path("clubs/<int:club_id>/members/<int:membership_id>/role/", views.set_role, name="set-role"),
    path("clubs/<int:club_id>/members/<int:membership_id>/remove/", views.remove_member, name="remove"),
    path("clubs/<int:club_id>/invitations/", views.invite, name="invite"),
    path(
        "clubs/<int:club_id>/invitations/<int:invitation_id>/cancel/",
        views.cancel_invitation,
        name="cancel-invitation",
    ),
]
