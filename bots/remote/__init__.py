"""What a bot's author runs on their own machine to reach a site: uploading, and sitting at a table."""
