"""The API of accounts and clubs."""
