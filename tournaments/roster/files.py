"""Turns pasted text or a file of any kind into rows of cells."""

from django.utils.translation import gettext as _

from core.refusals import TooLarge
from tournaments.roster import delimited, encoding, limits, workbooks
from tournaments.roster.rows import Choices, Grid


def read_cells(source: bytes | str, choices: Choices | None = None) -> Grid:
    """The rows of pasted text, a text file, or one sheet of a workbook. Refuses, saying why, what it cannot read."""
    grid = Grid()
    fill(grid, source, choices or Choices())
    return grid


def fill(grid: Grid, source: bytes | str, choices: Choices) -> None:
    """As `read_cells`, into a grid that keeps what was learnt before any refusal."""
    if len(source) > limits.FILE_BYTES:
        raise TooLarge(_("A roster may be at most %(size)d MB.") % {"size": limits.FILE_BYTES // 10**6})
    if isinstance(source, str):
        delimited.split(grid, source, choices.separator)
    elif workbooks.is_workbook(source):
        workbooks.read_sheet(grid, source, choices)
    else:
        delimited.split(grid, encoding.decode(grid, source, choices.encoding), choices.separator)
