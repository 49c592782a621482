"""Searching a deal for a win, and for how hard it is."""
