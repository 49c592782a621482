"""Rivals who move beside the table: people, ghosts and pacers."""
