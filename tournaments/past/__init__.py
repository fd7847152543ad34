"""Reads a spreadsheet of past results. It knows nothing of the database.

`values` reads a date or a total from a cell, `layout` gives each column a role, and `sheet` reads each row by those
roles. What could be read in two ways becomes a `SheetQuestion`, and `PastChoices` answers it.
"""
