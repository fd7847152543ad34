"""What can be done with tables and matches. Pages, routes, sockets and tasks all call these."""
