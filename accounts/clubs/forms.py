from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.clubs.services import time_zones
from accounts.models import Club


class ClubForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text=_("Times on the club's pages are shown in it."),
    )

    class Meta:
        model = Club
        fields = ["name", "about", "time_zone", "season_start", "is_public"]
        widgets = {"about": forms.Textarea({"rows": 3})}
