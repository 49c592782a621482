"""Groups with their own view of the boards."""
