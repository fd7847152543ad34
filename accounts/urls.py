"""The addresses of the account page, of signing in, of clubs, and of moderation."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts.services import first_admin
from accounts.views import account, clubs, language, moderation, reporting, signing_in

to_account = RedirectView.as_view(pattern_name="accounts:account")

account_pages = [
    path("account/", account.account, name="account"),
    path("language/", language.pick, name="language"),
    path("account/keep/", account.keep, name="keep"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("account/export/", account.export, name="export"),
    path("account/delete/", account.delete, name="delete"),
    path("account/blocks/<int:user_id>/", reporting.block, name="block"),
    path("account/welcome/<slug:key>/", signing_in.welcome, name="welcome"),
    path(f"{first_admin.PATH}<str:key>/", account.set_up, name="set-up"),
]

# The pages of allauth that this site uses, under the names by which allauth finds them.
sign_in_pages = [
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", signing_in.SignUpView.as_view(), name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/reset/", allauth.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", to_account, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        signing_in.ResetLinkView.as_view(),
        name="account_reset_password_from_key",
    ),
    # The account page holds the e-mail address, and is where a guest chooses a password.
    path("email/", to_account, name="account_email"),
    path("password/set/", to_account, name="account_set_password"),
]

club_pages = [
    path("clubs/", clubs.club_list, name="list"),
    path("clubs/new/", clubs.new_club, name="new"),
    path("clubs/join/<slug:key>/", clubs.invitation, name="invitation"),
    path("clubs/<int:club_id>/settings/", clubs.club_settings, name="settings"),
    path("clubs/<int:club_id>/delete/", clubs.delete_club, name="delete"),
    path("clubs/<int:club_id>/members/", clubs.member_list, name="members"),
    path("clubs/<int:club_id>/members/<int:membership_id>/role/", clubs.set_role, name="set-role"),
    path("clubs/<int:club_id>/members/<int:membership_id>/remove/", clubs.remove_member, name="remove"),
    path("clubs/<int:club_id>/invitations/", clubs.invite, name="invite"),
    path(
        "clubs/<int:club_id>/invitations/<int:invitation_id>/cancel/",
        clubs.cancel_invitation,
        name="cancel-invitation",
    ),
]

moderation_pages = [
    path("report/<slug:kind_name>/<int:subject_id>/", reporting.report, name="report"),
    path("moderation/", moderation.queue, name="queue"),
    path("moderation/log/", moderation.log, name="log"),
    path("moderation/log/<int:act_id>/undo/", moderation.undo, name="undo"),
    path("moderation/invitations/", moderation.invitations, name="invitations"),
    path("moderation/<slug:kind_name>/<int:subject_id>/", moderation.subject, name="subject"),
]

urlpatterns = [
    path("", include((moderation_pages, "moderation"))),
    path("", include((account_pages, "accounts"))),
    path("accounts/", include(sign_in_pages)),
    path("", include((club_pages, "clubs"))),
]
