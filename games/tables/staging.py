"""Plays that a person has lined up but not yet committed."""

from typing import Any

from django.utils.translation import gettext as _

from engine import Contract, Illegal, Lay, Meld, Open, View, read_action
from engine.actions import TablePlay
from engine.cards import Cards
from engine.melds import check_meld
from engine.plays import still_needed, without
from engine.words import contract_name


class Staging:
    """Before opening, melds are set aside one at a time, and become one opening when they make the contract."""

    def __init__(self, view: View, steps: list[Any]) -> None:
        self.view = view
        self.aside: list[Meld] = []
        self.actions: list[TablePlay] = []
        for step in map(read_action, steps):
            if not isinstance(step, TablePlay):
                raise Illegal(_("Only plays to the table can be staged."))
            self._add(step)

    @property
    def hand(self) -> Cards:
        return without(self.view.hand, [card for meld in self.aside for card in meld.cards])

    @property
    def needs(self) -> Contract:
        return still_needed(self.aside, self.view.contract) or ()

    def _add(self, step: TablePlay) -> None:
        if isinstance(step, Lay) and not self.view.is_open:
            check_meld(step.meld, self.view.rules)
            without(self.hand, step.meld.cards)
            if still_needed([step.meld], self.needs) is None:
                raise Illegal(_("To open you need %(contract)s.") % {"contract": contract_name(self.needs)})
            self.aside.append(step.meld)
            if self.needs:
                return
            step, self.aside = Open(tuple(self.aside)), []
        elif self.aside:
            raise Illegal(_("Finish opening first."))
        self.view = self.view.after(step)
        self.actions.append(step)
