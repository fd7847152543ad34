"""What every API route shares: parsing, paging, errors and the schema."""
