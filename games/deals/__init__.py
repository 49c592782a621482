"""Finding deals, dealing them, and proving afterwards that they were fair."""
