"""What people do with accounts and clubs, for pages, the API and commands alike."""
