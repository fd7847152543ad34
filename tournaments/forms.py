"""The form of an event's settings."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from core.editing import EditForm
from engine import Rules
from games.forms import HouseRulesForm
from tournaments import limits
from tournaments.formats import FORMATS, all_settings
from tournaments.formats.base import Format
from tournaments.formats.settings import Choice, Number, Setting
from tournaments.models import Tournament
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.services.events import fixed_settings
from tournaments.venues import Competition

TIEBREAK_FIELDS = [f"tiebreak{place}" for place in range(1, limits.TIEBREAKS + 1)]
RULE_FIELDS = {"deals", "distinct_suit_sets", "all_wild_melds"}


def _field_for(setting: Setting) -> forms.Field:
    """None is required, since the page does not send those that the chosen format does not take."""
    common: dict[str, Any] = {
        "label": capfirst(setting.label),
        "help_text": setting.help_text,
        "required": False,
    }
    if isinstance(setting, Number):
        return forms.IntegerField(min_value=setting.low, max_value=setting.high, **common)
    if isinstance(setting, Choice):
        return forms.ChoiceField(choices=setting.choices, **common)
    return forms.BooleanField(**common)


def _keys_of(wanted: Callable[[type[Format]], object]) -> str:
    """The formats for which a part of the form is shown, as its `data-when` lists them."""
    return " ".join(key for key, format in FORMATS.items() if wanted(format))


class SettingsForm(EditForm, HouseRulesForm, forms.ModelForm):
    """An event's own settings, and those that the formats declare."""

    class Meta:
        model = Tournament
        fields = [
            *("place", "description"),
            *("name", "format", "venue", "starts_at", "round_minutes", "registration_open", "capacity"),
            *("no_show_minutes", "turn_seconds", "bot_pace", "auto_advance", "auto_start", "first_table"),
            *("series_matches", "open_sources"),
        ]
        widgets = {
            "description": forms.Textarea({"rows": 4}),
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules = Rules.from_json(self.instance.rules)
        self.initial.update(asdict(rules), deals=list(rules.deals))
        self.initial.update(zip(TIEBREAK_FIELDS, self.instance.tiebreaks, strict=False))
        self.initial["format"] = self.instance.format or next(iter(FORMATS))
        self.initial.update(self.instance.format_settings)
        for name, setting in all_settings().items():
            self.fields[name] = _field_for(setting)
        self.fields["seed"] = forms.IntegerField(
            label=_("Random seed"),
            min_value=0,
            max_value=limits.SEED,
            required=False,
            help_text=_("The same entries, results and seed always give the same draws."),
        )
        self.initial["seed"] = self.instance.seed
        fixed = fixed_settings(self.instance)
        if "rules" in fixed:
            fixed |= RULE_FIELDS
        for name in fixed & set(self.fields):
            self.fields[name].disabled = True
        choices = [("", "—"), *((key, tiebreak.label) for key, tiebreak in TIEBREAKS.items())]
        for place, name in enumerate(TIEBREAK_FIELDS, 1):
            self.fields[name] = forms.ChoiceField(
                label=_("Tie-break %(place)d") % {"place": place}, choices=choices, required=False
            )

    @property
    def formats(self) -> list[dict[str, Any]]:
        """Each format's key, the words that explain it, and what choosing it fills in."""
        return [
            {"key": key, "description": format.description, "presets": json.dumps(dict(format.presets))}
            for key, format in FORMATS.items()
        ]

    @property
    def competition_presets(self) -> str:
        """What choosing a competition fills in."""
        return json.dumps(dict(Competition.presets))

    @property
    def format_section(self) -> dict[str, Any]:
        """The formats' settings that stand beside the choice of format."""
        return self._section([setting for setting in all_settings().values() if not setting.for_knockout])

    @property
    def knockout_section(self) -> dict[str, Any]:
        """The formats' settings that are folded away until one is used."""
        return self._section([setting for setting in all_settings().values() if setting.for_knockout])

    def _section(self, settings: list[Setting]) -> dict[str, Any]:
        def takers(*among: Setting) -> str:
            return _keys_of(lambda format: any(map(format.takes, among)))

        return {
            "when": takers(*settings),
            "is_used": any((self[one.name].value() or one.default) != one.default for one in settings),
            "settings": [{"field": self[one.name], "when": takers(one)} for one in settings],
        }

    @property
    def with_tiebreaks(self) -> str:
        """The formats that take tie-breaks."""
        return _keys_of(lambda format: format.usual_tiebreaks)

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        """The tie-breaks, in order."""
        return [self[name] for name in TIEBREAK_FIELDS]

    def settings(self) -> dict[str, Any]:
        """What was chosen, as the services take it."""
        chosen = {name: self.cleaned_data[name] for name in self.Meta.fields}
        for name, setting in all_settings().items():
            value = self.cleaned_data[name]
            if FORMATS[chosen["format"]].takes(setting) or not setting.always_kept:
                chosen[name] = setting.default if value in (None, "") else value
        if self.cleaned_data["seed"] is not None:
            chosen["seed"] = self.cleaned_data["seed"]
        if RULE_FIELDS & set(self.changed_data):
            chosen["rules"] = self.house_rules()
        return {
            **chosen,
            "tiebreaks": [self.cleaned_data[name] for name in TIEBREAK_FIELDS if self.cleaned_data[name]],
        }

    def changed_settings(self) -> dict[str, Any]:
        """Those of `settings` that were changed, so that a save of others at the same instant holds too."""
        changed = {*self.changed_data, "rules"}
        if changed & set(TIEBREAK_FIELDS):
            changed.add("tiebreaks")
        if "format" in changed:
            changed.update(all_settings())
        return {name: value for name, value in self.settings().items() if name in changed}
