"""Practice, lessons and rules."""
