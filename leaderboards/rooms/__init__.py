"""Private races: casual rooms, and events that an organiser runs."""
