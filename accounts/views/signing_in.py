"""Where allauth's pages would cost a guest their account, and the link that invites someone to the site."""

from typing import Any

from allauth.account import signals
from allauth.account import views as allauth
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.services import door
from accounts.viewers import signed_in_guest


class SignUpView(allauth.SignupView):
    """Making an account."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A guest keeps the account that they have."""
        if signed_in_guest(request):
            return redirect("accounts:account")
        return super().dispatch(request, *args, **kwargs)


class ResetLinkView(allauth.PasswordResetFromKeyView):
    """The page behind a link that resets a password."""

    def logout(self) -> None:
        """Merely opening the link signs nobody out."""

    def form_valid(self, form: Any) -> HttpResponse:
        """Save the password. A guest stays signed in, since they could never sign in again."""
        guest = signed_in_guest(self.request)
        if guest is None or guest.pk == self.reset_user.pk:
            return super().form_valid(form)
        form.save()
        signals.password_reset.send(User, request=self.request, user=self.reset_user)
        message = _(
            "The password of %(username)s is changed. In this browser you are still the guest %(name)s."
        )
        messages.success(self.request, message % {"username": self.reset_user.username, "name": guest.name})
        return redirect("accounts:account")


@never_cache
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    """Open an invitation to the site, and go on to make the account."""
    door.remember_invitation(request, door.find_invitation(key).key)
    return redirect("account_signup")
