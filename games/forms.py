import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.limits import NAME_LENGTH
from engine import CONTRACTS, Rules
from engine.words import contract_name
from games import limits
from games.tables.machine.seating import Offer

LEVELS = [
    ("easy", _("Easy bot")),
    ("medium", _("Medium bot")),
    ("hard", _("Hard bot")),
    ("master", _("Master bot")),
]
SEAT_CHOICES = [("", _("A person: I will invite them")), *LEVELS]
CLOCKS = [
    ("", _("No clock")),
    ("120/600", _("Relaxed: 2 minutes a turn, and 10 in the bank")),
    ("60/300", _("Usual: 1 minute a turn, and 5 in the bank")),
    ("20/120", _("Brisk: 20 seconds a turn, and 2 minutes in the bank")),
]
PACES = [("2", _("Slow")), ("1", _("Steady")), ("0.4", _("Quick"))]


def _contracts() -> list[tuple[int, str]]:
    return [(number, contract_name(contract).capitalize()) for number, contract in CONTRACTS.items()]


class HouseRulesForm(forms.Form):
    deals = forms.TypedMultipleChoiceField(
        label=_("Deals to play"),
        choices=_contracts,
        coerce=int,
        initial=list(CONTRACTS),
        widget=forms.CheckboxSelectMultiple,
    )
    distinct_suit_sets = forms.BooleanField(
        label=_("A set has at most four cards, all of different suits"), required=False
    )
    all_wild_melds = forms.BooleanField(label=_("A meld may be all wilds"), required=False)

    def house_rules(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return Rules(
            chosen["distinct_suit_sets"], chosen["all_wild_melds"], tuple(sorted(set(chosen["deals"])))
        ).to_json()


class TableForm(HouseRulesForm):
    name = forms.CharField(label=_("Your name"), max_length=NAME_LENGTH)
    partner = forms.ChoiceField(label=_("Your partner"), choices=SEAT_CHOICES, required=False)
    left = forms.ChoiceField(label=_("Opponent on your left"), choices=SEAT_CHOICES, required=False)
    right = forms.ChoiceField(label=_("Opponent on your right"), choices=SEAT_CHOICES, required=False)
    private = forms.BooleanField(
        label=_("Private: only people with the link can join or watch"), required=False
    )
    clock = forms.ChoiceField(label=_("Clock"), choices=CLOCKS, required=False)
    pace = forms.TypedChoiceField(label=_("The bots' pace"), choices=PACES, coerce=float, initial="1")

    def settings(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        settings = {"rules": self.house_rules(), "pace": chosen["pace"], "private": chosen["private"]}
        if chosen["clock"]:
            settings["clock_turn"], settings["clock_bank"] = map(int, chosen["clock"].split("/"))
        return settings


def offer_in(data: QueryDict) -> Offer:
    """What `{% shuffle_fields %}` sent. A browser with no scripts sends no value."""
    value = data.get("shuffle_value", "")
    if not re.fullmatch(limits.SHUFFLE_VALUE, value):
        value = ""
    return Offer(value, data.get("commitment", ""), data.get("promise", ""))


class PositionForm(forms.Form):
    """A moment of a match: a deal, and how many of its actions come before."""

    deal = forms.IntegerField(min_value=1, max_value=limits.LAST_DEAL)
    action = forms.IntegerField(min_value=0, max_value=limits.LAST_ACTION)
