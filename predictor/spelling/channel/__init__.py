"""P(typed | meant), and the search by it."""
