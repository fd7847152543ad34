"""What can be done to a tournament. Pages, the API and tasks all call these."""
