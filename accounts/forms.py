"""The forms of accounts and clubs."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.adapter import as_field_error, count_guess
from accounts.models import Act, Club, User
from accounts.services import names
from accounts.services.account import revoke_tokens
from accounts.services.clubs import time_zones
from core.editing import EditForm
from core.ratelimit import forgive
from core.text import visible


class ProfileForm(EditForm, forms.ModelForm):
    """The name that others see, and the e-mail address."""

    class Meta:
        model = User
        fields = ["display_name", "email"]
        help_texts = {
            "display_name": _("What other players see. If it is empty, they see your username."),
            "email": _("Optional, and shown to nobody. It is used only to reset your password."),
        }

    def clean_display_name(self) -> str:
        """Only a guest must have one. A name that is not being changed stays, whatever it is."""
        if self.cleaned_data["display_name"] == self.instance.display_name:
            return str(self.instance.display_name)
        name = visible(self.cleaned_data["display_name"])
        if self.instance.is_guest and not name:
            raise forms.ValidationError(_("A guest needs a name."))
        with as_field_error():
            self.instance.is_namesake = names.check_name(self.instance, name)
        return name

    def clean_email(self) -> str:
        """The address in small letters."""
        return str(self.cleaned_data["email"]).lower()  # allauth finds it only in small letters


class ChangePasswordForm(allauth_forms.ChangePasswordForm):
    """allauth's form, with guesses at the old password limited, and an offer to revoke the account's tokens."""

    revoke_tokens = forms.BooleanField(
        label=_("Revoke my API tokens too"),
        help_text=_("Do so if someone else may have known the old password."),
        required=False,
        initial=True,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.tokens.exists():
            del self.fields["revoke_tokens"]

    def save(self) -> None:
        """Change the password, and revoke the tokens if asked."""
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            messages.info(get_adapter().request, revoke_tokens(self.user))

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

    def __init__(self, *args: Any, for_administrator: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.for_administrator = for_administrator

    def clean_username(self) -> Any:
        """Apply the same rules as signing up. An administrator may have a reserved word."""
        username = get_adapter().clean_username(self.cleaned_data["username"], shallow=self.for_administrator)
        if self.for_administrator:
            with as_field_error():
                names.refuse_taken_username(username)
        return username

    def clean_password(self) -> Any:
        """Refuse a short or common one."""
        password_validation.validate_password(self.cleaned_data["password"])
        return self.cleaned_data["password"]

    def give_to(self, user: User) -> User:
        """Save the username and password on `user`, who is then no guest."""
        user.username = self.cleaned_data["username"]
        user.is_guest = False
        if user.needs_name:
            user.display_name = ""
        user.is_namesake = names.has_namesake(user, user.display_name)
        user.set_password(self.cleaned_data["password"])
        user.save()
        return user


class ClubForm(EditForm, forms.ModelForm):
    """A club's settings."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text=_("Times on the club's pages are shown in it."),
        widget=forms.Select({"lang": "en", "dir": "ltr"}),
    )

    class Meta:
        model = Club
        fields = ["name", "about", "time_zone", "season_start", "is_public"]
        widgets = {"about": forms.Textarea({"rows": 3})}


class ReportForm(forms.Form):
    """A complaint. The view removes the fields that do not apply to its subject."""

    about = forms.ChoiceField(
        label=_("What is the trouble with?"),
        choices=[("conduct", _("What they did or said")), ("name", _("Their name"))],
        initial="conduct",
        widget=forms.RadioSelect,
        required=False,
    )
    reason = forms.CharField(
        label=_("What is wrong?"),
        help_text=_("Only the site's moderators read this."),
        max_length=limits.REASON_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )
    block = forms.BooleanField(label=_("Also block this person from my tables"), required=False)


class ActForm(forms.Form):
    """What any of a moderator's buttons sends."""

    action = forms.ChoiceField(
        choices=[choice for choice in Act.Action.choices if choice[0] != Act.Action.UNDO]
    )
    reason = forms.CharField(label=_("Reason"), max_length=limits.REASON_LENGTH, required=False)
    name = forms.CharField(label=_("New name"), max_length=limits.LABEL_LENGTH, required=False)
    username = forms.CharField(label=_("New username"), max_length=limits.NAME_LENGTH, required=False)
    hours = forms.IntegerField(
        label=_("For how long"), min_value=1, max_value=limits.MUTE_HOURS, required=False
    )
