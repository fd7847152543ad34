"""The score card, as a director, a scorer or a table fills it in."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from engine import CONTRACTS
from engine.words import contract_name
from tournaments import limits
from tournaments.models import Pairing
from tournaments.models.audit import shown_result
from tournaments.services import audit

SPARE_DEALS = 2
TEAMS = (0, 1)


def _box(label: str, initial: int | None, **marks: Any) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "aria-label": label, **marks})
    return forms.IntegerField(required=False, initial=initial, widget=widget)


class CardForm(forms.Form):
    """Two boxes a deal, or else the two totals. A blank box beside a filled one means that side went out."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    lineup = forms.CharField(widget=forms.HiddenInput, required=False, max_length=200)

    def __init__(self, pairing: Pairing, data: Any = None) -> None:
        self.pairing = pairing
        # With each place's person, since one who has not played yet is replaced in the same row.
        self.lineup_now = "-".join(f"{one.pk}.{one.person_id}" for side in pairing.players for one in side)
        super().__init__(data, initial={"version": pairing.version, "lineup": self.lineup_now})
        contracts = pairing.tournament.contracts
        count = max(len(contracts), len(pairing.deals)) + SPARE_DEALS * bool(pairing.slot)
        self.contracts = [
            contracts[min(deal, len(contracts) - 1)] for deal in range(min(count, limits.DEALS_ON_A_CARD))
        ]
        for team, side in enumerate(pairing.names):
            for deal in range(len(self.contracts)):
                label = _("Deal %(deal)d, %(side)s") % {"deal": deal + 1, "side": side}
                points = pairing.deals[deal][team] if deal < len(pairing.deals) else None
                self.fields[f"d{deal}t{team}"] = _box(label, points, **{"data-team": team})
            total = pairing.card_totals[team] if pairing.totals_only else None
            label = _("Total, %(side)s") % {"side": side}
            self.fields[f"total{team}"] = _box(label, total, **{"data-total-alone": team})

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Each deal's contract and two boxes."""
        return [
            {
                "contract": contract_name(CONTRACTS[number]),
                "extra": deal >= self.pairing.tournament.deal_count,
                "boxes": [self[f"d{deal}t{team}"] for team in TEAMS],
            }
            for deal, number in enumerate(self.contracts)
        ]

    @property
    def total_boxes(self) -> list[forms.BoundField]:
        """The two boxes for a result that is totals alone."""
        return [self[f"total{team}"] for team in TEAMS]

    @property
    def is_for_others(self) -> bool:
        """True if it was typed for other players than the match now has."""
        return self.data.get("lineup", self.lineup_now) != self.lineup_now

    @property
    def why_set_aside(self) -> str:
        """What to tell someone whose card `is_for_others`."""
        message = _(
            "Nothing was saved, because the players have changed. It is now %(first)s against %(second)s."
        )
        text = message % {"first": self.pairing.names[0], "second": self.pairing.names[1]}
        if not self.is_valid():
            return text
        typed = _("You had typed %(card)s.") % {
            "card": shown_result(audit.card_text(self.card, self.totals_only))
        }
        return f"{text} {typed}"

    def clean(self) -> None:
        """Sets `card` and `totals_only`, as the services take them."""
        if self.errors:
            raise forms.ValidationError(_("A score is a whole number."))
        boxes = [
            [self.cleaned_data[f"d{deal}t{team}"] for team in TEAMS] for deal in range(len(self.contracts))
        ]
        while boxes and boxes[-1] == [None, None]:
            boxes.pop()
        if [None, None] in boxes:
            raise forms.ValidationError(
                _("Deal %(deal)d has no score.") % {"deal": boxes.index([None, None]) + 1}
            )
        totals = [self.cleaned_data[f"total{team}"] for team in TEAMS]
        self.totals_only = not boxes and totals != [None, None]
        if self.totals_only and None in totals:
            # Low wins, so a forgotten total must never read as 0.
            raise forms.ValidationError(_("Give both sides' totals."))
        self.card = [totals] if self.totals_only else [[box or 0 for box in deal] for deal in boxes]
        if boxes:
            self._check_sums(totals)

    def _check_sums(self, totals: list[int | None]) -> None:
        # With no script, the boxes for totals stay open beside the deals.
        sums = [sum(deal[team] for deal in self.card) for team in TEAMS]
        if any(total not in (None, added) for total, added in zip(totals, sums, strict=True)):
            message = _(
                "The deals add up to %(first)d and %(second)d, which are not the totals. "
                "Correct a deal, or leave the totals empty."
            )
            raise forms.ValidationError(message % {"first": sums[0], "second": sums[1]})

    def catch_up(self, version: int) -> None:
        """The writer has now been shown the other person's change, so may send again."""
        self.data = {**{name: self.data.get(name) for name in self.fields}, "version": version}
        self.data["lineup"] = self.lineup_now
