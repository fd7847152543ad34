"""What a roster file may hold. The largest field is 512 entries, so these leave a wide margin."""

FILE_BYTES = 2_000_000
KEPT_LENGTH = FILE_BYTES * 5 // 4  # a file as Base85, in the preview page
UNPACKED_BYTES = 10_000_000
WORKBOOK_PARTS = 300
ROWS = 10_000
COLUMNS = 200
# A cell, its value and its text are a step each. A style or a rule takes as long as several.
WORKBOOK_STEPS = 200_000
NAME_CELL_LENGTH = 1000
NAME_LETTERS = 320_000  # in all the columns of names: 1,024 entries, with three of the longest names each
NAMES_IN_A_ROW = 10
REMARKS = 600  # errors shown, and notes
SHEETS = 100
SHEET_NAME = 100
QUOTED_LENGTH = 80  # of a heading, an example or a skipped row, in the account
# What the process that reads an XLS or ODS workbook may use before it is stopped.
READER_BYTES = 150_000_000
READER_PROCESSOR_SECONDS = 1
READER_WAIT_SECONDS = 30
