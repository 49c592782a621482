"""Races on fresh deals, for whoever asks just now."""
