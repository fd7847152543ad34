"""The forms of entries, registrations and a club's people."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.limits import NAME_LENGTH
from accounts.services.guests import must_give_name
from accounts.viewers import Viewer
from core.editing import EditForm
from tournaments import limits
from tournaments.models import Person, Tournament
from tournaments.services.people import may_see_people


def _player(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=limits.PLAYER_NAME,
        widget=forms.TextInput({"list": "names", "autocomplete": "off"}),
    )


def _team() -> forms.CharField:
    return forms.CharField(label=_("Team name, if any"), max_length=limits.ENTRY_NAME, required=False)


def _offer_people(field: forms.Field, tournament: Tournament) -> None:
    field.widget.attrs["data-names"] = reverse("tournaments:club-names", args=[tournament.club_id])


class EntryForm(forms.Form):
    """An entry, as a director types it."""

    player1 = _player(_("Player"))
    player2 = _player(_("Partner"))
    name = _team()

    def __init__(self, tournament: Tournament, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if tournament.is_in_person:
            for number in (1, 2):
                _offer_people(self.fields[f"player{number}"], tournament)
                self.fields[f"player{number}"].widget.attrs["data-answer"] = number
        if tournament.players_per_entry == 1:
            del self.fields["player2"], self.fields["name"]
        elif tournament.format_class.drop_in:
            self.fields["player2"].required = False

    @property
    def entry_name(self) -> str:
        """The team's name, if one was given."""
        return str(self.cleaned_data.get("name", ""))

    @property
    def players(self) -> list[str]:
        """The players' names, as typed."""
        return [self.cleaned_data[name] for name in ("player1", "player2") if self.cleaned_data.get(name)]


class EntryChangeForm(EditForm, EntryForm):
    """An entry that exists."""

    respell = forms.BooleanField(
        label=_("This only corrects a spelling"),
        required=False,
        help_text=_(
            "Then earlier rounds, the season table and the ratings change too. "
            "Otherwise a new name replaces that player from the next match on."
        ),
    )

    def __init__(self, tournament: Tournament, *args: Any, **kwargs: Any) -> None:
        super().__init__(tournament, *args, **kwargs)
        if not tournament.is_in_person or tournament.status == Tournament.Status.REGISTRATION:
            del self.fields["respell"]


class PartnerForm(forms.Form):
    """Someone who puts themselves in an event. Once they have a name, they have nothing to fill in."""

    own_name = forms.CharField(label=_("Your name"), max_length=NAME_LENGTH)

    def __init__(self, user: Viewer, *args: Any) -> None:
        super().__init__(*args)
        if not must_give_name(user):
            del self.fields["own_name"]


class RegistrationForm(PartnerForm):
    """An entry, as its own player makes it."""

    partner = forms.CharField(
        label=_("Your partner"),
        max_length=limits.PLAYER_NAME,
        required=False,
        help_text=_("Or leave it empty, and get a link to send them."),
    )
    name = _team()

    def __init__(self, tournament: Tournament, user: Viewer, *args: Any) -> None:
        super().__init__(user, *args)
        if tournament.is_online:
            self.fields["partner"].help_text = _(
                "Their username, or bot:greedy to play with a bot. Or leave it empty, and get a link to send them."
            )
        elif may_see_people(user, tournament.club):
            _offer_people(self.fields["partner"], tournament)
        if tournament.players_per_entry == 1:
            del self.fields["partner"], self.fields["name"]
        elif tournament.format_class.drop_in:
            self.fields["partner"].label = _("Your partner, if you have one")
            self.fields["partner"].help_text = _(
                "Their username. Come alone, and each table finds you a partner."
            )
            self.fields["by_link"] = forms.BooleanField(
                label=_("Give me a link to send to my partner"), required=False
            )
            self.order_fields(["own_name", "partner", "by_link"])


class NewPersonForm(forms.Form):
    """One of a club's people."""

    name = forms.CharField(label=_("Name"), max_length=limits.PLAYER_NAME)
    note = forms.CharField(
        label=_("Known as, if need be"),
        max_length=limits.PERSON_NOTE,
        required=False,
        help_text=Person.note.field.help_text,
    )


class PersonChangeForm(EditForm, NewPersonForm):
    """A person who exists."""
