"""Daphne, and what stands between it and Django."""
