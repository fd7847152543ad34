"""Starting the site's processes, keeping them alive and stopping them."""
