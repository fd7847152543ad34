"""The API assembled: its routes, paging and schema."""
