"""The admin site and its first page."""
