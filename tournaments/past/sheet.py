"""Reads each row of a sheet as a result, or says why it is not one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import clean_name, searchable
from tournaments import limits
from tournaments.past import layout, values
from tournaments.past.layout import PastColumn
from tournaments.roster.rows import Grid, SheetRow, quoted

LARGEST_TOTAL = 99_999
# What people write in a grid for a night that someone missed.
ABSENT = {"", "-", "–", "—", "x", "abs", "n/a"}


@dataclass(frozen=True)
class PastChoices:
    """What a director has said about a sheet. Whatever is left empty is worked out, or asked."""

    encoding: str = ""
    sheet: str = ""
    columns: Sequence[str] = ()  # a key of `layout.ROLES` for each column
    date_order: str = ""  # one of `values.ORDERS`
    wins: str = ""  # "low" or "high", where totals come without their matches
    event_name: str = ""
    # For a name in doubt: a person's id, another spelling in the sheet, or None for someone new.
    people: Mapping[str, int | str | None] = field(default_factory=dict)
    skip_errors: bool = False


@dataclass
class Answer:
    """One way to settle a question."""

    value: int | str | None
    label: str


@dataclass
class SheetQuestion:
    """`choice` names the one of `PastChoices` that settles it, and `name` its key in `people`."""

    choice: str
    text: str
    answers: list[Answer]
    name: str = ""
    is_answered: bool = False


@dataclass
class PastResult:
    """A match, with two sides and two totals; or one side's total for a night."""

    row: int
    day: date
    event: str
    sides: list[list[str]]
    totals: list[float]


@dataclass
class RowRemark:
    """Why a row gives no result."""

    row: int
    reason: str
    text: str = ""


@dataclass
class PastSheet:
    """All that was made of a sheet. Once nothing is open, each row is in `results`, `skipped` or `errors`."""

    grid: Grid
    columns: list[PastColumn] = field(default_factory=list)
    results: list[PastResult] = field(default_factory=list)
    skipped: list[RowRemark] = field(default_factory=list)
    errors: list[RowRemark] = field(default_factory=list)
    questions: list[SheetQuestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def open_questions(self) -> list[SheetQuestion]:
        """Those that must be answered before anything is imported."""
        return [question for question in self.questions if not question.is_answered]

    def with_role(self, role: str) -> list[int]:
        """The places of the columns that have this role."""
        return [index for index, column in enumerate(self.columns) if column.role == role]


def read_sheet(grid: Grid, choices: PastChoices, today: date) -> PastSheet:
    """Reads no row until its columns and the order of its dates are settled."""
    if len(grid.rows) > limits.PAST_ROWS:
        raise Refusal(_("Import at most %(most)d rows at a time.") % {"most": limits.PAST_ROWS})
    header = layout.find_header(grid.rows)
    body = [row for row in grid.rows if header is None or row.number > header.number]
    sheet = PastSheet(grid, layout.guess_columns(header, body), notes=list(grid.notes))
    for column, role in zip(sheet.columns, choices.columns, strict=False):
        column.role = role
    fault = layout.fault_in([column.role for column in sheet.columns])
    if fault:
        sheet.questions.append(SheetQuestion("columns", fault, []))
        return sheet
    order = _settle_order(sheet, body, choices.date_order)
    if not sheet.with_role("opponents"):
        answers = [
            Answer("high", _("Points won: the highest is first")),
            Answer("low", _("Card totals: the lowest is first")),
        ]
        sheet.questions.append(
            SheetQuestion("wins", _("What are the totals?"), answers, "", bool(choices.wins))
        )
    if order:
        _RowReader(sheet, header, order, choices, today).read_all()
    return sheet


def _settle_order(sheet: PastSheet, body: list[SheetRow], chosen: str) -> str:
    texts = [row.text(index) for row in body for index in sheet.with_role("date")]
    texts += [sheet.columns[index].heading for index in sheet.with_role("night")]
    orders = values.fitting_orders(texts)
    if len(orders) == 1:
        return chosen or orders[0]
    readings = {text: [values.read_date(text, order) for order in orders] for text in dict.fromkeys(texts)}
    example = max(readings, key=lambda text: len(set(readings[text])))
    words = {"dmy": _("Day first"), "mdy": _("Month first"), "ymd": _("Year first")}
    answers = [
        Answer(order, f"{words[order]}: {date_format(day, 'FULL_DATE_FORMAT')}" if day else words[order])
        for order, day in zip(orders, readings[example], strict=True)
    ]
    text = _("How are the dates written? “%(date)s” is one of them.") % {"date": quoted(example)}
    sheet.questions.append(SheetQuestion("date_order", text, answers, "", bool(chosen)))
    return chosen


class _RowReader:
    def __init__(
        self, sheet: PastSheet, header: SheetRow | None, order: str, choices: PastChoices, today: date
    ) -> None:
        self.sheet = sheet
        self.header = header
        self.order = order
        self.today = today
        self.at = {role: sheet.with_role(role) for role in layout.ROLES}
        self.is_whole = bool(self.at["opponents"]) or choices.wins == "low"
        self.usual_event = choices.event_name or _("Club night")
        # A date or an event's name is often written once, above or beside a night's first row.
        self.date_text = ""
        self.event = ""

    def read_all(self) -> None:
        for row in self.sheet.grid.rows:
            text = quoted(" · ".join(row.filled))
            try:
                reason = self._read(row)
            except Refusal as refusal:
                self.sheet.errors.append(RowRemark(row.number, refusal.message, text))
                continue
            if reason:
                self.sheet.skipped.append(RowRemark(row.number, reason, text))
            if len(self.sheet.results) > limits.PAST_ROWS:
                raise Refusal(_("Import at most %(most)d results at a time.") % {"most": limits.PAST_ROWS})

    def _read(self, row: SheetRow) -> str:
        """Adds the row's results, or gives the reason for skipping it."""
        if self.header and row.filled == self.header.filled:
            return _("Headings")
        if self.header and row.number < self.header.number:
            return _("Above the headings")
        if row.filled and searchable(row.filled[0]).strip(":") in layout.SUMS:
            return _("A sum of other rows")
        totals = [row.text(index) for index in self.at["night"] or self.at["total"] + self.at["against"]]
        sides = self._sides(row)
        has_totals = any(total.casefold() not in ABSENT for total in totals)
        self._follow_date(row, has_totals)
        if not has_totals:
            return _("No totals") if any(sides) else _("No names or totals")
        self._check(sides)
        event = clean_name(self.event or self.usual_event, limits.TOURNAMENT_NAME)
        if self.at["night"]:
            self.sheet.results += [
                PastResult(
                    row.number,
                    self._day(self.sheet.columns[index].heading),
                    event,
                    sides,
                    [self._total(total)],
                )
                for index, total in zip(self.at["night"], totals, strict=True)
                if total.casefold() not in ABSENT
            ]
        else:
            day = self._day(self.date_text)
            self.sheet.results.append(
                PastResult(row.number, day, event, sides, list(map(self._total, totals)))
            )
        return ""

    def _follow_date(self, row: SheetRow, has_totals: bool) -> None:
        for index in self.at["date"]:
            text = row.text(index)
            # Even a date that cannot be read replaces the last, or the rows under it would take the wrong day.
            if text and text != self.date_text and (has_totals or any(map(str.isdecimal, text))):
                self.date_text = text
                self.event = ""
        for index in self.at["event"]:
            self.event = row.text(index) or self.event

    def _sides(self, row: SheetRow) -> list[list[str]]:
        sides: dict[str, list[str]] = {"names": [], "opponents": []}
        last: list[str] = []
        for index, column in enumerate(self.sheet.columns):
            if column.role in sides:
                last = sides[column.role]
                is_whole_side = len(self.at[column.role]) == 1
                last += values.names_in(row.text(index)) if is_whole_side else filter(None, [row.text(index)])
            elif column.role == "surname" and last:
                last[-1] = f"{last[-1]} {row.text(index)}"
        return list(sides.values()) if self.at["opponents"] else [sides["names"]]

    def _check(self, sides: list[list[str]]) -> None:
        if len(sides) == 2 and any(len(side) != 2 for side in sides):
            raise Refusal(_("Each side needs two names, such as “Ann & Bo”."))
        if len(sides[0]) not in (1, 2):
            raise Refusal(_("A total needs one name, or the two of a pair."))
        for side in sides:
            side[:] = [clean_name(name, limits.PLAYER_NAME) for name in side]
            for name in side:
                if not any(map(str.isalpha, name)) or name.startswith("#"):
                    raise Refusal(_("“%(text)s” is not a name.") % {"text": quoted(name)})

    def _day(self, text: str) -> date:
        day = values.read_date(text, self.order)
        if not text:
            raise Refusal(_("It has no date."))
        if day is None:
            raise Refusal(_("“%(text)s” is not a date. Write it as 2024-09-30.") % {"text": quoted(text)})
        if day > self.today or day.year not in limits.YEARS:
            raise Refusal(_("%(day)s is not between the year 2000 and today.") % {"day": date_format(day)})
        return day

    def _total(self, text: str) -> float:
        total = values.read_total(text, self.is_whole)
        if not text:
            raise Refusal(_("One side has no total."))
        if total is None or total > LARGEST_TOTAL:
            message = _("“%(text)s” is not a total. Write a plain number, from 0 to %(most)d.")
            raise Refusal(message % {"text": quoted(text), "most": LARGEST_TOTAL})
        return total
