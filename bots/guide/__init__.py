"""The guide to writing a bot: those pages of the manual that an author needs, as the site shows them."""
