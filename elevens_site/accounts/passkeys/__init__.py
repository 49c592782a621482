"""Passkeys: making them, signing in with them, and removing them."""
