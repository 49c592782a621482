"""The pages of rooms and events."""
