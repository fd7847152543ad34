"""Two bots against each other on their author's machine, with no site: what `pushtable match` runs."""
