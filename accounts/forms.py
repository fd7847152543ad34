"""The forms of accounts and clubs."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.adapter import count_guess
from accounts.models import Club, User
from accounts.services.clubs import time_zones
from core.ratelimit import forgive
from core.text import visible


class ProfileForm(forms.ModelForm):
    """The name that others see, and the e-mail address."""

    class Meta:
        model = User
        fields = ["display_name", "email"]
        help_texts = {
            "display_name": _("What other players see. If it is empty, they see your username."),
            "email": _("Optional, and shown to nobody. It is used only to reset your password."),
        }

    def clean_display_name(self) -> str:
        """Only a guest must have one."""
        name = visible(self.cleaned_data["display_name"])
        if self.instance.is_guest and not name:
            raise forms.ValidationError(_("A guest needs a name."))
        return name

    def clean_email(self) -> str:
        """The address in small letters."""
        return str(self.cleaned_data["email"]).lower()  # allauth finds it only in small letters


class ChangePasswordForm(allauth_forms.ChangePasswordForm):
    """allauth's form, with guesses at the old password limited."""

    def clean_oldpassword(self) -> Any:
        """Check it, counting the try."""
        key = count_guess(get_adapter().request, self.user.username)
        password = super().clean_oldpassword()
        forgive(key)
        return password


class CredentialsForm(forms.Form):
    """For a guest who keeps their account, and for the first administrator."""

    username = forms.CharField(
        label=_("Username"),
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=limits.PASSWORD_LENGTH,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> Any:
        """Apply the same rules as signing up."""
        return get_adapter().clean_username(self.cleaned_data["username"])

    def clean_password(self) -> Any:
        """Refuse a short or common one."""
        password_validation.validate_password(self.cleaned_data["password"])
        return self.cleaned_data["password"]

    def give_to(self, user: User) -> User:
        """Save the username and password on `user`, who is then no guest."""
        user.username = self.cleaned_data["username"]
        user.is_guest = False
        user.set_password(self.cleaned_data["password"])
        user.save()
        return user


class ClubForm(forms.ModelForm):
    """A club's settings."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text=_("Times on the club's pages are shown in it."),
    )

    class Meta:
        model = Club
        fields = ["name", "about", "time_zone", "season_start", "is_public"]
        widgets = {"about": forms.Textarea({"rows": 3})}
