"""What a roster file may hold. The largest field is 512 entries, so these leave a wide margin."""

FILE_BYTES = 2_000_000
UNPACKED_BYTES = 10_000_000
WORKBOOK_PARTS = 300
ROWS = 10_000
COLUMNS = 200
