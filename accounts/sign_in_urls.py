"""The pages of allauth that this site uses, under the names by which allauth finds them."""

from allauth.account import views
from django.urls import path, re_path
from django.views.generic import RedirectView

to_account = RedirectView.as_view(pattern_name="accounts:account")

urlpatterns = [
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("signup/", views.signup, name="account_signup"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/reset/", views.password_reset, name="account_reset_password"),
    path("password/reset/done/", views.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", to_account, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    # The account page holds the e-mail address, and is where a guest chooses a password.
    path("email/", to_account, name="account_email"),
    path("password/set/", to_account, name="account_set_password"),
]
